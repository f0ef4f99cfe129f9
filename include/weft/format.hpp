// Texel formats.
#pragma once

#include <weft/units.hpp>

#include <vulkan/vulkan_core.h>

#include <optional>
#include <string_view>

namespace weft {

/// Short names for common formats. Any other core format is `Format{VK_FORMAT_...}`. With no suffix a
/// format is UNORM; f, u and i are SFLOAT, UINT and SINT.
enum class Format : std::int32_t {
    undefined = VK_FORMAT_UNDEFINED,
    r8 = VK_FORMAT_R8_UNORM,
    r8u = VK_FORMAT_R8_UINT,
    rg8 = VK_FORMAT_R8G8_UNORM,
    rgba8 = VK_FORMAT_R8G8B8A8_UNORM,
    rgba8u = VK_FORMAT_R8G8B8A8_UINT,
    rgba8_srgb = VK_FORMAT_R8G8B8A8_SRGB,
    bgra8 = VK_FORMAT_B8G8R8A8_UNORM,
    bgra8_srgb = VK_FORMAT_B8G8R8A8_SRGB,
    rgb10a2 = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
    rg11b10f = VK_FORMAT_B10G11R11_UFLOAT_PACK32,
    r16 = VK_FORMAT_R16_UNORM,
    r16f = VK_FORMAT_R16_SFLOAT,
    rg16 = VK_FORMAT_R16G16_UNORM,
    rg16f = VK_FORMAT_R16G16_SFLOAT,
    rgba16 = VK_FORMAT_R16G16B16A16_UNORM,
    rgba16f = VK_FORMAT_R16G16B16A16_SFLOAT,
    r32f = VK_FORMAT_R32_SFLOAT,
    r32u = VK_FORMAT_R32_UINT,
    r32i = VK_FORMAT_R32_SINT,
    rg32f = VK_FORMAT_R32G32_SFLOAT,
    rg32u = VK_FORMAT_R32G32_UINT,
    rgba32f = VK_FORMAT_R32G32B32A32_SFLOAT,
    rgba32u = VK_FORMAT_R32G32B32A32_UINT,
    d16 = VK_FORMAT_D16_UNORM,
    d32f = VK_FORMAT_D32_SFLOAT,
    d24_s8 = VK_FORMAT_D24_UNORM_S8_UINT,
    d32f_s8 = VK_FORMAT_D32_SFLOAT_S8_UINT,
    bc1 = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
    bc5 = VK_FORMAT_BC5_UNORM_BLOCK,
    bc7 = VK_FORMAT_BC7_UNORM_BLOCK,
    bc7_srgb = VK_FORMAT_BC7_SRGB_BLOCK,
};

/// What a shader sees: `vec4`, `uvec4` or `ivec4`.
enum class Numeric : std::uint8_t { real, unsigned_integer, signed_integer };

struct FormatInfo {
    std::string_view name = "UNDEFINED"; ///< Vulkan's, without `VK_FORMAT_`.
    std::uint32_t block_bytes = 0;       ///< Of one texel, or of one compressed block.
    std::uint32_t block_width = 1;
    std::uint32_t block_height = 1;
    VkImageAspectFlags aspects = 0;
    Numeric numeric = Numeric::real;
    bool srgb = false;
};

/// Knows the formats of Vulkan 1.0; any other has `block_bytes` 0.
[[nodiscard]] const FormatInfo& format_info(Format format);

/// By Vulkan's name in any letter case, with or without `VK_FORMAT_`.
[[nodiscard]] std::optional<Format> find_format(std::string_view name);

/// Of one layer of one mip, with no padding.
[[nodiscard]] Bytes packed_size(Format format, Extent extent);

/// True for formats with depth, stencil or both.
[[nodiscard]] inline bool is_depth_stencil(Format format) {
    return (format_info(format).aspects & (VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT)) != 0;
}

constexpr VkFormat to_vk(Format format) {
    return static_cast<VkFormat>(format);
}

} // namespace weft
