#include "resources/transfers.hpp"

#include "base/fail.hpp"
#include "resources/store.hpp"

#include <numeric>

namespace weft::detail {
namespace {

/// A buffer holds only the depth of a format that also has stencil.
Format in_buffer(Format format) {
    switch (to_vk(format)) {
    case VK_FORMAT_D16_UNORM_S8_UINT: return Format::d16;
    case VK_FORMAT_D24_UNORM_S8_UINT: return Format{VK_FORMAT_X8_D24_UNORM_PACK32};
    case VK_FORMAT_D32_SFLOAT_S8_UINT: return Format::d32f;
    default: return format;
    }
}

VkImageSubresourceLayers layers_of(Format format, const Texels& texels) {
    return {format_info(format).aspects, texels.mip, texels.layers.first, texels.layers.count};
}

VkOffset3D start_of(const Texels& texels) {
    return {texels.offset.x, texels.offset.y, texels.offset.z};
}

VkOffset3D end_of(const Texels& texels) {
    const auto end = [](std::int32_t start, std::uint32_t size) {
        return start + static_cast<std::int32_t>(size);
    };
    return {end(texels.offset.x, texels.extent.width), end(texels.offset.y, texels.extent.height),
            end(texels.offset.z, texels.extent.depth)};
}

VkExtent3D extent_of(const Texels& texels) {
    return {texels.extent.width, texels.extent.height, texels.extent.depth};
}

} // namespace

Bytes Texels::size(Format format) const {
    return packed_size(in_buffer(format), extent) * layers.count;
}

Result<Texels> find_texels(std::string_view name, const ImageInfo& info, const ImageRegion& region) {
    const std::optional<Range> layers = normalised(region.layers, info.layers);
    if (region.mip >= info.mips || !layers)
        return fail(ErrorCode::out_of_range, "image '{}' has only {} mips and {} layers", name, info.mips,
                    info.layers);

    const Extent mip = mip_extent(info.extent, region.mip);
    const Offset at = region.offset;
    const Extent extent =
        region.extent.value_or(Extent{mip.width - at.x, mip.height - at.y, mip.depth - at.z});
    const auto fits = [](std::int64_t start, std::int64_t size, std::int64_t available, std::int64_t block) {
        return start >= 0 && size > 0 && start + size <= available && start % block == 0 &&
               (size % block == 0 || start + size == available);
    };
    const FormatInfo& format = format_info(info.format);
    if (!fits(at.x, extent.width, mip.width, format.block_width) ||
        !fits(at.y, extent.height, mip.height, format.block_height) ||
        !fits(at.z, extent.depth, mip.depth, 1))
        return fail(
            ErrorCode::out_of_range,
            "{}x{}x{} texels at {},{},{} are not whole blocks within mip {} of '{}', which is {}x{}x{}",
            extent.width, extent.height, extent.depth, at.x, at.y, at.z, region.mip, name, mip.width,
            mip.height, mip.depth);
    return Texels{region.mip, *layers, at, extent};
}

Bytes copy_alignment(Format format) {
    return Bytes{std::lcm(format_info(in_buffer(format)).block_bytes, 4U)};
}

VkImageSubresourceRange subresource_range(Format format, const Subresources& part) {
    return {format_info(format).aspects, part.mips.first, part.mips.count, part.layers.first,
            part.layers.count};
}

VkBufferImageCopy buffer_image_copy(Format format, const Texels& texels, Bytes buffer_offset) {
    return {buffer_offset.count, 0, 0, layers_of(in_buffer(format), texels), start_of(texels),
            extent_of(texels)};
}

VkImageCopy image_copy(Format format, const Texels& from, const Texels& to) {
    return {layers_of(format, from), start_of(from), layers_of(format, to), start_of(to), extent_of(from)};
}

VkImageBlit image_blit(Format format, const Texels& from, const Texels& to) {
    return {layers_of(format, from),
            {start_of(from), end_of(from)},
            layers_of(format, to),
            {start_of(to), end_of(to)}};
}

Result<VkFilter> blit_filter(const Context& context, std::string_view name, const ImageInfo& from,
                             const ImageInfo& to, Filter wanted) {
    const VkFormatFeatureFlags2 source = context.format_features(from.format);
    const bool depth = is_depth_stencil(from.format) || is_depth_stencil(to.format);
    if ((source & VK_FORMAT_FEATURE_2_BLIT_SRC_BIT) == 0 ||
        (context.format_features(to.format) & VK_FORMAT_FEATURE_2_BLIT_DST_BIT) == 0 ||
        format_info(from.format).numeric != format_info(to.format).numeric ||
        (depth && from.format != to.format))
        return fail(ErrorCode::unsupported_format, "image '{}': this device cannot blit from {} to {}", name,
                    format_info(from.format).name, format_info(to.format).name);
    if (from.samples > 1 || to.samples > 1)
        return fail(ErrorCode::unsuitable_access, "image '{}': multisampled images cannot be blitted", name);
    const bool filters = !depth && (source & VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
    return wanted == Filter::linear && filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkImageMemoryBarrier2 image_barrier(const ImageState& image, const Subresources& part, Transition layouts,
                                    const plan::Barrier& scopes) {
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = scopes.source.stages,
            .srcAccessMask = scopes.source.accesses,
            .dstStageMask = scopes.destination.stages,
            .dstAccessMask = scopes.destination.accesses,
            .oldLayout = layouts.from,
            .newLayout = layouts.to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image.handle,
            .subresourceRange = subresource_range(image.info.format, part)};
}

void record_transition(VkCommandBuffer commands, const ImageState& image, Transition layouts,
                       const plan::Barrier& scopes) {
    const VkImageMemoryBarrier2 barrier = image_barrier(image, image.whole(), layouts, scopes);
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &barrier};
    image.store.vk().vkCmdPipelineBarrier2(commands, &info);
}

void record_clear(VkCommandBuffer commands, const ImageState& image, const Subresources& part,
                  const VkClearValue& value) {
    const Vulkan& vk = image.store.vk();
    const VkImageSubresourceRange range = subresource_range(image.info.format, part);
    if (is_depth_stencil(image.info.format))
        vk.vkCmdClearDepthStencilImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &value.depthStencil,
                                       1, &range);
    else
        vk.vkCmdClearColorImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &value.color, 1, &range);
}

} // namespace weft::detail
