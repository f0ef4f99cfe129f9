#include "text/font_store.hpp"

#include "base/fail.hpp"

#include <weft/file.hpp>

#include <freetype/ftoutln.h>

#include <cmath>

namespace weft {
namespace text {
namespace {

/// No real glyph reaches this many ems from its origin, and the bound keeps pixel arithmetic in range.
constexpr double farthest_reach = 16;

std::string_view explain(FT_Error error) {
    switch (error) {
    case FT_Err_Unknown_File_Format: return "it is in no known font format";
    case FT_Err_Invalid_Argument: return "it has no such face";
    case FT_Err_Out_Of_Memory: return "there is not enough memory";
    default: return "it is damaged or cut short";
    }
}

/// In FreeType's units, with y up.
FT_Vector to_image(const GlyphImage& image, FT_Pos x, FT_Pos y) {
    const double scale = static_cast<double>(image.size) / nominal_size;
    return {std::lround(static_cast<double>(x) * scale) + image.phase * (FT_Pos{units_per_pixel} / phases),
            std::lround(static_cast<double>(y) * scale)};
}

std::int32_t floor_pixels(FT_Pos units) {
    return static_cast<std::int32_t>(std::floor(static_cast<double>(units) / units_per_pixel));
}

} // namespace

Result<> FontStore::add(std::string name, std::string bytes, std::uint16_t face) {
    if (!library_ && FT_Init_FreeType(std::out_ptr(library_)) != 0)
        return fail(ErrorCode::out_of_memory, "cannot start FreeType");

    auto font = std::make_unique<Font>(std::move(name), std::move(bytes));
    const auto refuse = [&](std::string_view reason) {
        return fail(ErrorCode::invalid_file, "cannot use font '{}': {}", font->name, reason);
    };
    if (const FT_Error error =
            FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(font->bytes.data()),
                               static_cast<FT_Long>(font->bytes.size()), face, std::out_ptr(font->face)))
        return refuse(explain(error));
    if (!FT_IS_SCALABLE(font->face)) return refuse("it has no outlines");
    if (font->face->charmap == nullptr) return refuse("it does not map Unicode");
    if (const FT_Error error = FT_Set_Pixel_Sizes(font->face.get(), nominal_size, nominal_size))
        return refuse(explain(error));
    fonts_.push_back(std::move(font));
    return {};
}

Result<FT_Outline*> FontStore::outline(const GlyphImage& image) {
    FT_Face font = face(image.font);
    if (FT_Load_Glyph(font, image.glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0 ||
        font->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return fail(ErrorCode::invalid_file, "glyph {} of font '{}' is damaged", image.glyph,
                    fonts_[image.font]->name);
    return &font->glyph->outline;
}

Result<PixelBox> FontStore::bounds(const GlyphImage& image) {
    Font& font = *fonts_[image.font];
    auto known = font.boxes.find(image.glyph);
    if (known == font.boxes.end()) {
        WEFT_SET(const FT_Outline* const shape, outline(image));
        FT_BBox box{};
        FT_Outline_Get_CBox(shape, &box);
        for (const FT_Pos edge : {box.xMin, box.yMin, box.xMax, box.yMax})
            if (std::abs(static_cast<double>(edge)) > farthest_reach * units_per_em)
                return fail(ErrorCode::invalid_file, "glyph {} of font '{}' reaches over {} ems", image.glyph,
                            font.name, farthest_reach);
        known = font.boxes.emplace(image.glyph, box).first;
    }
    const FT_Vector low = to_image(image, known->second.xMin, known->second.yMin);
    const FT_Vector high = to_image(image, known->second.xMax, known->second.yMax);
    if (low.x == high.x || low.y == high.y) return PixelBox{};
    const std::int32_t left = floor_pixels(low.x);
    const std::int32_t top = floor_pixels(-high.y);
    return PixelBox{left, top, -floor_pixels(-high.x) - left, -floor_pixels(low.y) - top};
}

Result<std::vector<std::uint8_t>> FontStore::rasterise(const GlyphImage& image, const PixelBox& area) {
    WEFT_SET(FT_Outline* const shape, outline(image));
    for (FT_Vector& point : std::span(shape->points, shape->n_points))
        point = to_image(image, point.x, point.y);
    FT_Outline_Translate(shape, -FT_Pos{area.x} * units_per_pixel,
                         FT_Pos{area.y + area.height} * units_per_pixel);

    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(area.width) * area.height);
    const FT_Bitmap bitmap{.rows = static_cast<unsigned>(area.height),
                           .width = static_cast<unsigned>(area.width),
                           .pitch = area.width,
                           .buffer = coverage.data(),
                           .num_grays = 256,
                           .pixel_mode = FT_PIXEL_MODE_GRAY};
    if (FT_Outline_Get_Bitmap(library_.get(), shape, &bitmap) != 0)
        return fail(ErrorCode::invalid_file, "cannot draw glyph {} of font '{}' at size {}", image.glyph,
                    fonts_[image.font]->name, image.size);
    return coverage;
}

} // namespace text

Fonts::Fonts() : store_(std::make_unique<text::FontStore>()) {}
Fonts::Fonts(Fonts&&) noexcept = default;
Fonts& Fonts::operator=(Fonts&&) noexcept = default;
Fonts::~Fonts() = default;

Result<> Fonts::add(const std::filesystem::path& path, std::uint16_t face) {
    WEFT_SET(std::string bytes, read_file(path, 256_MiB));
    return store_->add(path.string(), std::move(bytes), face);
}

Result<> Fonts::add(std::string_view name, std::span<const std::byte> bytes, std::uint16_t face) {
    return store_->add(std::string(name), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, face);
}

} // namespace weft
