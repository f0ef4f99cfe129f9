// The geometry of copies, blits, clears and transitions, for uploads and frames alike.
#pragma once

#include "resources/image_state.hpp"

#include <weft/plan.hpp>

namespace weft::detail {

/// Texels of one mip, checked against their image.
struct Texels {
    std::uint32_t mip = 0;
    Range layers{};
    Offset offset{};
    Extent extent{};

    /// Tightly packed, as in a buffer.
    [[nodiscard]] Bytes size(Format format) const;
    [[nodiscard]] bool covers_mip(const ImageInfo& info) const {
        return extent == mip_extent(info.extent, mip);
    }
};

[[nodiscard]] Result<Texels> find_texels(std::string_view name, const ImageInfo& info,
                                         const ImageRegion& region);
/// What a buffer's offset must be a multiple of, to be copied to or from the format.
[[nodiscard]] Bytes copy_alignment(Format format);

[[nodiscard]] VkImageSubresourceRange subresource_range(Format format, const Subresources& part);
[[nodiscard]] VkBufferImageCopy buffer_image_copy(Format format, const Texels& texels, Bytes buffer_offset);
[[nodiscard]] VkImageCopy image_copy(Format format, const Texels& from, const Texels& to);
[[nodiscard]] VkImageBlit image_blit(Format format, const Texels& from, const Texels& to);
/// The best filter, up to `wanted`, or why these images cannot be blitted.
[[nodiscard]] Result<VkFilter> blit_filter(const Context& context, std::string_view name,
                                           const ImageInfo& from, const ImageInfo& to, Filter wanted);

inline constexpr plan::Scope everything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                        VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
inline constexpr plan::Scope transfers{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                       VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT};

struct Transition {
    VkImageLayout from = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout to = VK_IMAGE_LAYOUT_GENERAL;
};

[[nodiscard]] VkImageMemoryBarrier2 image_barrier(const ImageState& image, const Subresources& part,
                                                  Transition layouts, const plan::Barrier& scopes);
void record_transition(VkCommandBuffer commands, const ImageState& image, Transition layouts,
                       const plan::Barrier& scopes);
void record_clear(VkCommandBuffer commands, const ImageState& image, const Subresources& part,
                  const VkClearValue& value);

} // namespace weft::detail
