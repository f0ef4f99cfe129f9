#include <weft/error.hpp>
#include <weft/format.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Formats, EveryCoreFormatIsFoundByItsName) {
    for (int value = VK_FORMAT_R4G4_UNORM_PACK8; value <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK; ++value) {
        const FormatInfo& info = format_info(static_cast<Format>(value));
        EXPECT_GT(info.block_bytes, 0U) << value;
        EXPECT_EQ(find_format(info.name), static_cast<Format>(value));
    }
}

TEST(Formats, NamesMayHaveAnyCaseAndThePrefix) {
    EXPECT_EQ(find_format("vk_format_r16g16b16a16_sfloat"), Format::rgba16f);
    EXPECT_EQ(find_format("R16G16B16A16"), std::nullopt);
}

TEST(Formats, AspectsAndNumbersFollowVulkan) {
    EXPECT_EQ(format_info(Format::d32f_s8).aspects, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT);
    EXPECT_EQ(format_info(Format::d32f_s8).numeric, Numeric::real);
    EXPECT_EQ(format_info(Format::r32u).numeric, Numeric::unsigned_integer);
    EXPECT_EQ(format_info(Format::r32i).numeric, Numeric::signed_integer);
    EXPECT_TRUE(format_info(Format::bgra8_srgb).srgb);
}

TEST(Formats, CompressedSizesRoundUpToBlocks) {
    EXPECT_EQ(packed_size(Format::bc7, {5, 4}), Bytes{32});
    EXPECT_EQ(packed_size(Format::rgba16f, {3, 2, 2}), Bytes{96});
}

TEST(Units, MipChainsEndAtOneTexel) {
    EXPECT_EQ(full_mip_count({1920, 1080}), 11U);
    EXPECT_EQ(mip_extent({1920, 1080}, 10), (Extent{1, 1}));
}

TEST(Units, BytesPrintInTheLargestUnit) {
    EXPECT_EQ(to_string(Bytes{1000}), "1000 B");
    EXPECT_EQ(to_string(1536_KiB), "1.5 MiB");
}

} // namespace
} // namespace weft
