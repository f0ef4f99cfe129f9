#include "text/run_cache.hpp"

#include <cmath>

namespace weft::text {
namespace {

constexpr Bytes trim_interval = 2_MiB;
/// Glyphs this many pixels from their label's position are left out, which keeps sums in 32 bits.
constexpr float farthest_glyph = 0x1p28F;

} // namespace

Result<std::span<Sprite>> RunCache::find(std::string_view utf8, const TextStyle& style) {
    auto known = runs_.find({utf8, style});
    if (known == runs_.end()) {
        WEFT_SET(auto sprites, make_sprites({utf8, style}));
        Run run{{utf8.begin(), utf8.end()}, std::move(sprites)};
        added_ += Bytes{sizeof(Key) + sizeof(Run) + utf8.size() + run.sprites.capacity() * sizeof(Sprite)};
        const Key key{{run.utf8.data(), run.utf8.size()}, style};
        known = runs_.emplace(key, std::move(run)).first;
    }
    known->second.used = true;
    return known->second.sprites;
}

void RunCache::trim() {
    if (added_ < trim_interval) return;
    added_ = {};
    forget_unused(runs_);
}

Result<std::vector<Sprite>> RunCache::make_sprites(const Key& key) {
    WEFT_SET(const TextLayout layout, fonts_.layout(key.utf8, key.style));
    // Fractions of a pixel do not show on large glyphs, and would take four times the room.
    const double steps = key.style.size <= 64 ? phases : 1;
    std::vector<Sprite> sprites;
    sprites.reserve(layout.glyphs.size());
    for (const PlacedGlyph& glyph : layout.glyphs) {
        if (std::abs(glyph.x) > farthest_glyph || std::abs(glyph.y) > farthest_glyph) continue;
        const double x = std::round(glyph.x * steps) / steps;
        const auto pixel = static_cast<std::int32_t>(std::floor(x));
        const GlyphImage image{glyph.font, glyph.glyph, key.style.size,
                               static_cast<std::int32_t>((x - pixel) * phases)};
        WEFT_SET(const PixelBox box, store_.bounds(image));
        if (box.width > 0)
            sprites.push_back(
                {{image, box}, pixel + box.x, static_cast<std::int32_t>(std::lround(glyph.y)) + box.y});
    }
    return sprites;
}

} // namespace weft::text
