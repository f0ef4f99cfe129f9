#include "text/quad_maker.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>

namespace weft::text {
namespace {

constexpr std::uint32_t pack_pair(std::uint32_t x, std::uint32_t y) {
    return x | y << 16;
}

/// Anything further is out of view, and this keeps sums in 32 bits.
std::int32_t nearest_pixel(float coordinate) {
    return static_cast<std::int32_t>(std::floor(std::clamp(coordinate, -0x1p29F, 0x1p29F) + 0.5));
}

} // namespace

Result<std::span<const Quad>> QuadMaker::make(std::span<const Label> labels, Extent target) {
    width_ = static_cast<std::int32_t>(target.width);
    height_ = static_cast<std::int32_t>(target.height);
    quads_.clear();
    runs_.trim();
    for (label_ = 0; label_ < labels.size(); ++label_) WEFT_TRY(add_label(labels[label_]));
    return quads_;
}

Result<> QuadMaker::add_label(const Label& label) {
    if (std::isnan(label.position[0]) || std::isnan(label.position[1]))
        return fail(ErrorCode::invalid_argument, "the position of a label is not a number");
    WEFT_SET(const std::span<Sprite> sprites, runs_.find(label.text, label.style));
    const std::int32_t left = nearest_pixel(label.position[0]);
    const std::int32_t top = nearest_pixel(label.position[1]);
    for (Sprite& sprite : sprites) {
        const PixelBox box{left + sprite.x, top + sprite.y, sprite.whole.area.width,
                           sprite.whole.area.height};
        if (box.x >= width_ || box.y >= height_ || box.x + box.width <= 0 || box.y + box.height <= 0)
            continue;
        if (box.width > tile_side || box.height > tile_side) [[unlikely]] {
            WEFT_TRY(add_tiles(sprite.whole, box));
            continue;
        }
        if (!atlas_.keep(sprite.place)) [[unlikely]] {
            WEFT_SET(sprite.place, atlas_.find(store_, sprite.whole));
        }
        add_quad(box, sprite.place);
    }
    return {};
}

/// The tiles in view of a glyph that covers `box` of the target.
Result<> QuadMaker::add_tiles(const Tile& whole, const PixelBox& box) {
    const auto first_in_view = [](std::int32_t edge) { return std::max(-edge, 0) / tile_side * tile_side; };
    for (std::int32_t y = first_in_view(box.y); y < std::min(box.height, height_ - box.y); y += tile_side)
        for (std::int32_t x = first_in_view(box.x); x < std::min(box.width, width_ - box.x); x += tile_side) {
            const PixelBox area{whole.area.x + x, whole.area.y + y, std::min(tile_side, box.width - x),
                                std::min(tile_side, box.height - y)};
            WEFT_SET(const Place place, atlas_.find(store_, {whole.image, area}));
            add_quad({box.x + x, box.y + y, area.width, area.height}, place);
        }
    return {};
}

void QuadMaker::add_quad(const PixelBox& box, const Place& place) {
    quads_.emplace_back(glsl::ivec2{box.x, box.y}, pack_pair(box.width, box.height),
                        pack_pair(place.x, place.y), place.slot | label_ << page_bits);
}

} // namespace weft::text
