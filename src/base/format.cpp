#include <weft/format.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

constexpr FormatInfo describe(std::string_view name, std::uint32_t bytes, std::uint32_t width = 1,
                              std::uint32_t height = 1) {
    const bool depth = name.starts_with('D') || name.starts_with("X8_D");
    const bool stencil = name.ends_with("S8_UINT");
    FormatInfo info{name, bytes, width, height, VK_IMAGE_ASPECT_COLOR_BIT};
    if (depth || stencil)
        info.aspects = (depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) | (stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    if (name.contains("_UINT") && !depth) info.numeric = Numeric::unsigned_integer;
    if (name.contains("_SINT")) info.numeric = Numeric::signed_integer;
    info.srgb = name.contains("_SRGB");
    return info;
}

// clang-format off
#define ONE(name, ...) table[VK_FORMAT_##name] = describe(#name, __VA_ARGS__);
#define INTEGER(base, pack, bytes) ONE(base##_UINT##pack, bytes) ONE(base##_SINT##pack, bytes)
#define FIXED(base, pack, bytes) INTEGER(base, pack, bytes) \
    ONE(base##_UNORM##pack, bytes) ONE(base##_SNORM##pack, bytes) \
    ONE(base##_USCALED##pack, bytes) ONE(base##_SSCALED##pack, bytes)
#define NARROW(base, bytes) FIXED(base, , bytes) ONE(base##_SRGB, bytes)
#define HALF(base, bytes) FIXED(base, , bytes) ONE(base##_SFLOAT, bytes)
#define WIDE(base, bytes) INTEGER(base, , bytes) ONE(base##_SFLOAT, bytes)
#define BLOCK(base, other, ...) ONE(base##_UNORM_BLOCK, __VA_ARGS__) ONE(base##_##other##_BLOCK, __VA_ARGS__)
#define ASTC(width, height) BLOCK(ASTC_##width##x##height, SRGB, 16, width, height)

constexpr auto formats = [] {
    std::array<FormatInfo, VK_FORMAT_ASTC_12x12_SRGB_BLOCK + 1> table{};
    ONE(R4G4_UNORM_PACK8, 1) ONE(R4G4B4A4_UNORM_PACK16, 2) ONE(B4G4R4A4_UNORM_PACK16, 2)
    ONE(R5G6B5_UNORM_PACK16, 2) ONE(B5G6R5_UNORM_PACK16, 2)
    ONE(R5G5B5A1_UNORM_PACK16, 2) ONE(B5G5R5A1_UNORM_PACK16, 2) ONE(A1R5G5B5_UNORM_PACK16, 2)
    NARROW(R8, 1) NARROW(R8G8, 2) NARROW(R8G8B8, 3) NARROW(B8G8R8, 3) NARROW(R8G8B8A8, 4) NARROW(B8G8R8A8, 4)
    FIXED(A8B8G8R8, _PACK32, 4) ONE(A8B8G8R8_SRGB_PACK32, 4)
    FIXED(A2R10G10B10, _PACK32, 4) FIXED(A2B10G10R10, _PACK32, 4)
    HALF(R16, 2) HALF(R16G16, 4) HALF(R16G16B16, 6) HALF(R16G16B16A16, 8)
    WIDE(R32, 4) WIDE(R32G32, 8) WIDE(R32G32B32, 12) WIDE(R32G32B32A32, 16)
    WIDE(R64, 8) WIDE(R64G64, 16) WIDE(R64G64B64, 24) WIDE(R64G64B64A64, 32)
    ONE(B10G11R11_UFLOAT_PACK32, 4) ONE(E5B9G9R9_UFLOAT_PACK32, 4)
    ONE(D16_UNORM, 2) ONE(X8_D24_UNORM_PACK32, 4) ONE(D32_SFLOAT, 4) ONE(S8_UINT, 1)
    ONE(D16_UNORM_S8_UINT, 3) ONE(D24_UNORM_S8_UINT, 4) ONE(D32_SFLOAT_S8_UINT, 5)
    BLOCK(BC1_RGB, SRGB, 8, 4, 4) BLOCK(BC1_RGBA, SRGB, 8, 4, 4) BLOCK(BC2, SRGB, 16, 4, 4)
    BLOCK(BC3, SRGB, 16, 4, 4) BLOCK(BC4, SNORM, 8, 4, 4) BLOCK(BC5, SNORM, 16, 4, 4)
    ONE(BC6H_UFLOAT_BLOCK, 16, 4, 4) ONE(BC6H_SFLOAT_BLOCK, 16, 4, 4) BLOCK(BC7, SRGB, 16, 4, 4)
    BLOCK(ETC2_R8G8B8, SRGB, 8, 4, 4) BLOCK(ETC2_R8G8B8A1, SRGB, 8, 4, 4) BLOCK(ETC2_R8G8B8A8, SRGB, 16, 4, 4)
    BLOCK(EAC_R11, SNORM, 8, 4, 4) BLOCK(EAC_R11G11, SNORM, 16, 4, 4)
    ASTC(4, 4) ASTC(5, 4) ASTC(5, 5) ASTC(6, 5) ASTC(6, 6) ASTC(8, 5) ASTC(8, 6) ASTC(8, 8)
    ASTC(10, 5) ASTC(10, 6) ASTC(10, 8) ASTC(10, 10) ASTC(12, 10) ASTC(12, 12)
    return table;
}();
// clang-format on

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c; };
    return std::ranges::equal(a, b, {}, upper, upper);
}

} // namespace

const FormatInfo& format_info(Format format) {
    const auto index = static_cast<std::size_t>(format);
    return formats[index < formats.size() ? index : 0];
}

std::optional<Format> find_format(std::string_view name) {
    constexpr std::string_view prefix = "VK_FORMAT_";
    if (equal_ignoring_case(name.substr(0, prefix.size()), prefix)) name.remove_prefix(prefix.size());
    for (std::size_t index = 1; index < formats.size(); ++index)
        if (equal_ignoring_case(formats[index].name, name)) return static_cast<Format>(index);
    return std::nullopt;
}

Bytes packed_size(Format format, Extent extent) {
    const FormatInfo& info = format_info(format);
    const auto blocks = [](std::uint64_t texels, std::uint64_t block) {
        return (texels + block - 1) / block;
    };
    return Bytes{info.block_bytes} * blocks(extent.width, info.block_width) *
           blocks(extent.height, info.block_height) * extent.depth;
}

} // namespace weft
