// Showing frames in a window. Weft knows only the `VkSurfaceKHR`, so any window system will do.
#pragma once

#include <weft/device.hpp>
#include <weft/frame.hpp>

#include <functional>

namespace weft {

namespace detail {
class Presenter;
} // namespace detail

/// These have Vulkan's values. `immediate` falls back to `mailbox`, and all fall back to `fifo`.
enum class PresentMode : std::uint8_t { immediate, mailbox, fifo, fifo_relaxed };

/// Wishes: each gives way to the nearest thing that the surface has.
struct SwapchainOptions {
    std::string name = "screen"; ///< Of the image, in frames and errors.
    Format format = Format::bgra8_srgb;
    VkColorSpaceKHR color_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
    PresentMode present_mode = PresentMode::fifo;
    std::uint32_t images = 3; ///< At least this many.
    /// Beside being a colour target.
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

    bool operator==(const SwapchainOptions&) const = default;
};

/// With GLFW: `[=](VkInstance i, VkSurfaceKHR* s) { return glfwCreateWindowSurface(i, window, nullptr, s);
/// }`.
using SurfaceMaker = std::function<VkResult(VkInstance, VkSurfaceKHR*)>;

/// The images of one window, made anew whenever the window or the options call for it. One thread uses it at
/// a time. Destroying it waits for its frames, and the window may go after that.
class Swapchain {
public:
    /// Owns the surface, and calls `make_surface` again if it is lost. `missing_feature` if the graphics
    /// queue cannot present to it.
    [[nodiscard]] static Result<Swapchain> create(const Device& device, SurfaceMaker make_surface,
                                                  const SwapchainOptions& options = {});
    /// Borrows the surface, which outlives it. Once that is lost, frames that acquire fail with
    /// `surface_lost`.
    [[nodiscard]] static Result<Swapchain> create(const Device& device, VkSurfaceKHR surface,
                                                  const SwapchainOptions& options = {});

    /// Imports the next image, which the frame must write and `Gpu::submit` then presents. `window` is the
    /// window's size in pixels; the image's may differ. Null when there is nothing to draw to, as while the
    /// window is minimised. Asking again gives the same ref. If the frame fails or is dropped, the image is
    /// kept for the next.
    [[nodiscard]] ImageRef acquire(Frame& frame, Extent window);

    /// From the next frame on. The images are replaced only if `chosen` changes.
    void configure(const SwapchainOptions& options);
    /// What the surface granted, as of the last `acquire`.
    [[nodiscard]] const SwapchainOptions& chosen() const;

    Swapchain(Swapchain&&) noexcept = default;
    Swapchain& operator=(Swapchain&&) noexcept = default;
    ~Swapchain() = default;

private:
    explicit Swapchain(std::shared_ptr<detail::Presenter> presenter) : presenter_(std::move(presenter)) {}
    static Result<Swapchain> start(std::shared_ptr<detail::Presenter> presenter);

    std::shared_ptr<detail::Presenter> presenter_;
};

} // namespace weft
