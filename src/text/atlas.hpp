// Glyph images on the GPU. The atlas grows by adding a page and evicts by dropping one, so a texel that a
// frame may read is never written again, and the device keeps a dropped page until its frames are done.
#pragma once

#include "text/font_store.hpp"
#include "text/roots.h"

#include <weft/text.hpp>

namespace weft::text {

/// Larger glyphs are cut into tiles, of which only those in view are ever drawn.
inline constexpr std::int32_t tile_side = 128;

struct Tile {
    GlyphImage image{};
    PixelBox area{}; ///< From the glyph's origin.

    bool operator==(const Tile&) const = default;
};

struct Place {
    std::uint64_t serial = 0; ///< Of the page; a slot's later pages have others. None has 0.
    std::uint32_t slot = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
};

class Atlas {
public:
    Atlas(Device device, Bytes budget) : device_(std::move(device)), budget_(budget) {}

    /// Keeps a place for this draw. False if it has been evicted.
    bool keep(const Place& place) {
        if (place.serial == 0 || pages_[place.slot].serial != place.serial) return false;
        pages_[place.slot].last_draw = draw_;
        return true;
    }
    [[nodiscard]] Place page_in(std::uint32_t slot) const { return {pages_[slot].serial, slot}; }
    /// Uploads the tile unless it is there, and keeps it for this draw.
    [[nodiscard]] Result<Place> find(FontStore& fonts, const Tile& tile);
    /// Evicts down to the budget, but nothing that this draw uses.
    void end_draw();

    /// By slot.
    [[nodiscard]] std::vector<Sheet> textures() const;
    [[nodiscard]] const AtlasReport& report() const { return report_; }

private:
    struct Shelf {
        std::int32_t y = 0;
        std::int32_t height = 0;
        std::int32_t filled = 0;
    };
    struct Page {
        std::uint64_t serial = 0;
        std::uint64_t last_draw = 0;
        Texture texture{};
        std::vector<Shelf> shelves{};
        std::vector<Tile> tiles{};
    };
    struct TileHash {
        std::size_t operator()(const Tile& tile) const;
    };

    std::optional<Place> take_room(std::uint32_t slot, const PixelBox& area);
    Result<Place> make_room(const PixelBox& area);
    Result<> add_page();
    bool evict_oldest();

    Device device_;
    Bytes budget_;
    std::vector<Page> pages_;
    std::unordered_map<Tile, Place, TileHash> places_;
    std::uint64_t serial_ = 0;
    std::uint64_t draw_ = 1;
    AtlasReport report_;
};

} // namespace weft::text
