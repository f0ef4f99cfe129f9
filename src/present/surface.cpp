#include "present/surface.hpp"

#include "base/fail.hpp"
#include "resources/image_state.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// Higher is nearer. The colour space and the encoding decide how the picture looks, so they come first.
auto nearness(VkSurfaceFormatKHR offer, const SwapchainOptions& wishes) {
    const FormatInfo& offered = format_info(static_cast<Format>(offer.format));
    const FormatInfo& wished = format_info(wishes.format);
    const bool same_space = offer.colorSpace == wishes.color_space;
    // Whoever wished for another colour space draws linear light, which an sRGB format shows rightly.
    const bool wants_srgb = wished.srgb || !same_space;
    return std::tuple(offered.block_bytes != 0, same_space,
                      offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                      same_space && static_cast<Format>(offer.format) == wishes.format,
                      offered.srgb == wants_srgb, offered.block_bytes == wished.block_bytes);
}

PresentMode choose_mode(std::span<const VkPresentModeKHR> offers, PresentMode wish) {
    const auto is_offered = [&](PresentMode mode) {
        return std::ranges::contains(offers, static_cast<VkPresentModeKHR>(mode));
    };
    if (is_offered(wish)) return wish;
    if (wish == PresentMode::immediate && is_offered(PresentMode::mailbox)) return PresentMode::mailbox;
    return PresentMode::fifo;
}

Extent choose_extent(const VkSurfaceCapabilitiesKHR& can, Extent window) {
    const bool follows_swapchain = can.currentExtent.width == ~0U;
    if (!follows_swapchain) return {can.currentExtent.width, can.currentExtent.height};
    return {std::min(std::max(window.width, can.minImageExtent.width), can.maxImageExtent.width),
            std::min(std::max(window.height, can.minImageExtent.height), can.maxImageExtent.height)};
}

} // namespace

Result<> Surface::open(std::string_view name) {
    if (!context_.features().has_extension(VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        return fail(ErrorCode::missing_feature, "swapchain '{}': the device lacks VK_KHR_swapchain", name);
    if (make_) {
        close();
        VkSurfaceKHR made = VK_NULL_HANDLE;
        WEFT_TRY(check(make_(context_.vk.instance, &made), "make the surface of", name));
        handle_ = made;
    }
    if (handle_ == VK_NULL_HANDLE)
        return fail(ErrorCode::invalid_argument, "swapchain '{}' was given no surface", name);

    VkBool32 supported = VK_FALSE;
    WEFT_TRY(check(context_.vk.vkGetPhysicalDeviceSurfaceSupportKHR(context_.handles().physical_device,
                                                                    context_.queue(Queue::graphics).family(),
                                                                    handle_, &supported),
                   "ask about the surface of", name));
    if (supported) return {};
    return fail(ErrorCode::missing_feature, "swapchain '{}': the graphics queue of {} cannot present to it",
                name, std::string_view(context_.properties().core.deviceName));
}

void Surface::close() {
    if (make_ && handle_ != VK_NULL_HANDLE)
        context_.vk.vkDestroySurfaceKHR(context_.vk.instance, std::exchange(handle_, VK_NULL_HANDLE),
                                        nullptr);
}

Result<Setup> Surface::choose(const SwapchainOptions& wishes, Extent window) const {
    constexpr std::string_view action = "ask about a surface";
    const Vulkan& vk = context_.vk;
    VkPhysicalDevice adapter = context_.handles().physical_device;
    WEFT_SET(const auto formats, enumerate<VkSurfaceFormatKHR>(
                                     action, vk.vkGetPhysicalDeviceSurfaceFormatsKHR, adapter, handle_));
    WEFT_SET(const auto modes, enumerate<VkPresentModeKHR>(
                                   action, vk.vkGetPhysicalDeviceSurfacePresentModesKHR, adapter, handle_));
    // Last, since the window may be changing size.
    VkSurfaceCapabilitiesKHR can{};
    WEFT_TRY(check(vk.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, handle_, &can), action));

    const auto nearest = std::ranges::max_element(
        formats, {}, [&](VkSurfaceFormatKHR offer) { return nearness(offer, wishes); });
    if (nearest == formats.end() || format_info(static_cast<Format>(nearest->format)).block_bytes == 0)
        return fail(ErrorCode::unsupported_format,
                    "swapchain '{}': the surface has no format of Vulkan 1.0's", wishes.name);
    const auto format = static_cast<Format>(nearest->format);
    const std::uint32_t most_images = can.maxImageCount == 0 ? ~0U : can.maxImageCount;
    const VkImageUsageFlags possible = can.supportedUsageFlags & every_image_usage(context_, {format});
    const bool can_be_upright = (can.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
    return Setup{.options = {.name = wishes.name,
                             .format = format,
                             .color_space = nearest->colorSpace,
                             .present_mode = choose_mode(modes, wishes.present_mode),
                             .images = std::min(std::max(wishes.images, can.minImageCount), most_images),
                             .usage = (wishes.usage & possible) | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
                 .extent = choose_extent(can, window),
                 .transform = can_be_upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : can.currentTransform,
                 // The lowest bit is opaque, where there is that.
                 .alpha = static_cast<VkCompositeAlphaFlagBitsKHR>(
                     1U << std::countr_zero(can.supportedCompositeAlpha))};
}

} // namespace weft::detail
