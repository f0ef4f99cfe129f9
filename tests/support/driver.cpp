#include "support/driver.hpp"

#include "device/vulkan.hpp"
#include "support/allocation_counter.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>

// Beside Weft's own, those that VMA calls.
// clang-format off
#define WEFT_ALL_FUNCTIONS(F) \
    WEFT_GLOBAL_FUNCTIONS(F) WEFT_INSTANCE_FUNCTIONS(F) WEFT_DEVICE_FUNCTIONS(F) \
    F(AllocateMemory) F(FreeMemory) F(MapMemory) F(UnmapMemory) F(FlushMappedMemoryRanges) \
    F(InvalidateMappedMemoryRanges) F(BindBufferMemory2) F(BindImageMemory2) F(GetBufferMemoryRequirements2) \
    F(GetImageMemoryRequirements2) F(GetPhysicalDeviceProperties) F(GetPhysicalDeviceMemoryProperties) \
    F(GetPhysicalDeviceMemoryProperties2)
// clang-format on

namespace weft::test {
namespace {

struct Entry {
    std::string_view name;
    PFN_vkVoidFunction thunk = nullptr;
    std::atomic<PFN_vkVoidFunction> real = nullptr;
    PFN_vkVoidFunction replacement = nullptr;
    std::atomic<std::uint64_t> calls = 0;
    std::uint64_t calls_at_reset = 0;
};

#define WEFT_ENUMERATOR(name) name,
enum Function { WEFT_ALL_FUNCTIONS(WEFT_ENUMERATOR) function_count }; // NOLINT(readability-identifier-naming)

std::array<Entry, function_count>& entries();

std::function<VkResult(std::string_view)>& verdict() {
    static std::function<VkResult(std::string_view)> function;
    return function;
}

template <Function Which, class Pointer>
struct Thunk;

template <Function Which, class Return, class... Args>
struct Thunk<Which, Return (*)(Args...)> {
    static Return call(Args... args) {
        const Uncounted inside;
        Entry& entry = entries()[Which];
        if constexpr (std::is_same_v<Return, VkResult>)
            if (const VkResult result = verdict() ? verdict()(entry.name) : VK_SUCCESS; result != VK_SUCCESS)
                return result;
        ++entry.calls;
        return reinterpret_cast<Return (*)(Args...)>(entry.replacement ? entry.replacement
                                                                       : entry.real.load())(args...);
    }
};

std::array<Entry, function_count>& entries() {
#define WEFT_ENTRY(name) \
    Entry{"vk" #name, reinterpret_cast<PFN_vkVoidFunction>(Thunk<name, PFN_vk##name>::call)},
    static std::array<Entry, function_count> all{WEFT_ALL_FUNCTIONS(WEFT_ENTRY)};
    return all;
}

Entry* find_entry(std::string_view name) {
    const auto found = std::ranges::find(entries(), name, &Entry::name);
    return found != entries().end() ? &*found : nullptr;
}

Entry& entry_named(std::string_view name) {
    if (Entry* entry = find_entry(name)) return *entry;
    throw std::invalid_argument("the test driver does not wrap " + std::string(name));
}

PFN_vkVoidFunction wrap(const char* name, PFN_vkVoidFunction real) {
    Entry* entry = find_entry(name);
    if (entry == nullptr || (real == nullptr && entry->replacement == nullptr)) return real;
    entry->real = real;
    return entry->thunk;
}

std::int64_t calls_ever(std::string_view prefix) {
    std::int64_t total = 0;
    for (const Entry& entry : entries())
        if (entry.name.starts_with(prefix)) total += static_cast<std::int64_t>(entry.calls);
    return total;
}

} // namespace

Driver::Driver() {
    WEFT_REPLACE(vkGetDeviceProcAddr, [](VkDevice device, const char* name) {
        return wrap(name, vkGetDeviceProcAddr(device, name));
    });
}

Driver::~Driver() {
    verdict() = nullptr;
    for (Entry& entry : entries()) {
        entry.replacement = nullptr;
        entry.calls = entry.calls_at_reset = 0;
    }
}

PFN_vkGetInstanceProcAddr Driver::loader() {
    return [](VkInstance instance, const char* name) {
        return wrap(name, vkGetInstanceProcAddr(instance, name));
    };
}

std::uint64_t Driver::calls(std::string_view prefix) {
    std::uint64_t total = 0;
    for (const Entry& entry : entries())
        if (entry.name.starts_with(prefix)) total += entry.calls - entry.calls_at_reset;
    return total;
}

void Driver::reset_counts() {
    for (Entry& entry : entries()) entry.calls_at_reset = entry.calls;
}

std::int64_t Driver::live_objects() {
    return calls_ever("vkCreate") + calls_ever("vkAllocateMemory") - calls_ever("vkDestroy") -
           calls_ever("vkFreeMemory");
}

void Driver::intercept(std::function<VkResult(std::string_view)> judge) {
    verdict() = std::move(judge);
}

void Driver::replace(std::string_view name, PFN_vkVoidFunction replacement) {
    entry_named(name).replacement = replacement;
}

PFN_vkVoidFunction Driver::real(std::string_view name) {
    return entry_named(name).real;
}

} // namespace weft::test
