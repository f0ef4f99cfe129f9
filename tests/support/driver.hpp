// Sits between Weft and Vulkan, to count calls, fail them or answer in the driver's place.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace weft::test {

/// Vulkan's functions carry no user data, so one exists at a time. It outlives the devices that use it.
class Driver {
public:
    Driver();
    Driver(const Driver&) = delete;
    ~Driver();

    /// For `DeviceOptions::loader`.
    [[nodiscard]] static PFN_vkGetInstanceProcAddr loader();

    /// Of the functions whose names start with `prefix`, since the last reset. Failed calls do not count.
    [[nodiscard]] static std::uint64_t calls(std::string_view prefix);
    static void reset_counts();
    /// Objects and allocations made, less those destroyed, ever.
    [[nodiscard]] static std::int64_t live_objects();

    /// Asked before each function that can fail. Anything but `VK_SUCCESS` is returned in place of the call.
    static void intercept(std::function<VkResult(std::string_view name)> judge);

    /// Calls go to `replacement`, which may pass them on to `WEFT_REAL(vkName)`.
    static void replace(std::string_view name, PFN_vkVoidFunction replacement);
    [[nodiscard]] static PFN_vkVoidFunction real(std::string_view name);
};

} // namespace weft::test

#define WEFT_REAL(name) reinterpret_cast<PFN_##name>(::weft::test::Driver::real(#name))
#define WEFT_REPLACE(name, ...)    \
    ::weft::test::Driver::replace( \
        #name, reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_##name>(__VA_ARGS__)))
