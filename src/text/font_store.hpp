// The fonts as FreeType has them: their outlines, and the pixels that those cover.
#pragma once

#include <weft/fonts.hpp>

#include <freetype/freetype.h>

#include <unordered_map>

namespace weft::text {

/// Fonts are shaped and loaded at this size and unhinted, so one result scales to any size.
inline constexpr int nominal_size = 2048;
/// FreeType counts in 64ths of a pixel.
inline constexpr int units_per_pixel = 64;
inline constexpr double units_per_em = nominal_size * units_per_pixel;
/// Glyphs are placed to this fraction of a pixel from left to right.
inline constexpr int phases = 4;

template <auto Destroy>
struct Destroyer {
    void operator()(auto* object) const { Destroy(object); }
};

/// One glyph at one size and fraction of a pixel.
struct GlyphImage {
    std::uint32_t font = 0;
    std::uint32_t glyph = 0;
    float size = 0;
    std::int32_t phase = 0;

    bool operator==(const GlyphImage&) const = default;
};

/// y goes down.
struct PixelBox {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;

    bool operator==(const PixelBox&) const = default;
};

class FontStore {
public:
    [[nodiscard]] Result<> add(std::string name, std::string bytes, std::uint16_t face);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(fonts_.size()); }
    [[nodiscard]] FT_Face face(std::uint32_t font) const { return fonts_[font]->face.get(); }

    /// From the glyph's origin. Empty for a blank glyph.
    [[nodiscard]] Result<PixelBox> bounds(const GlyphImage& image);
    /// How much of each pixel of `area` it covers, row after row.
    [[nodiscard]] Result<std::vector<std::uint8_t>> rasterise(const GlyphImage& image, const PixelBox& area);

private:
    struct Font {
        std::string name;
        std::string bytes;
        std::unique_ptr<FT_FaceRec, Destroyer<FT_Done_Face>> face{};
        std::unordered_map<std::uint32_t, FT_BBox> boxes{};
    };

    /// Valid until the font's next glyph is loaded.
    Result<FT_Outline*> outline(const GlyphImage& image);

    std::unique_ptr<FT_LibraryRec_, Destroyer<FT_Done_FreeType>> library_;
    std::vector<std::unique_ptr<Font>> fonts_;
};

} // namespace weft::text
