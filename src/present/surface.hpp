// A window as Vulkan sees it, and what it grants of a swapchain's wishes.
#pragma once

#include "device/context.hpp"

#include <weft/swapchain.hpp>

namespace weft::detail {

/// All that a `VkSwapchainKHR` is made from.
struct Setup {
    SwapchainOptions options{};
    Extent extent{};
    VkSurfaceTransformFlagBitsKHR transform{};
    VkCompositeAlphaFlagBitsKHR alpha{};

    bool operator==(const Setup&) const = default;
};

[[nodiscard]] constexpr bool has_area(Extent extent) {
    return extent.width > 0 && extent.height > 0;
}

class Surface {
public:
    /// Without `make`, it borrows `handle`.
    Surface(const Context& context, SurfaceMaker make, VkSurfaceKHR handle)
        : context_(context), make_(std::move(make)), handle_(handle) {}
    Surface(const Surface&) = delete;
    ~Surface() { close(); }

    /// Makes the surface, in place of any that it made before, and checks that the device can present to it.
    [[nodiscard]] Result<> open(std::string_view name);
    [[nodiscard]] Result<Setup> choose(const SwapchainOptions& wishes, Extent window) const;

    [[nodiscard]] bool can_reopen() const { return static_cast<bool>(make_); }
    [[nodiscard]] VkSurfaceKHR handle() const { return handle_; }

private:
    void close();

    const Context& context_;
    SurfaceMaker make_;
    VkSurfaceKHR handle_;
};

} // namespace weft::detail
