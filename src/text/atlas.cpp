#include "text/atlas.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace weft::text {
namespace {

constexpr std::int32_t page_side = 512;
constexpr Bytes page_bytes{std::uint64_t{page_side} * page_side};
constexpr Bytes largest_atlas = page_bytes * (1U << page_bits);
/// Heights are rounded up to this, so that similar glyphs share a shelf.
constexpr std::int32_t shelf_step = 4;

} // namespace

std::size_t Atlas::TileHash::operator()(const Tile& tile) const {
    static_assert(sizeof(Tile) == 32, "no padding");
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&tile), sizeof tile});
}

Result<Place> Atlas::find(FontStore& fonts, const Tile& tile) {
    if (const auto known = places_.find(tile); known != places_.end() && keep(known->second))
        return known->second;

    WEFT_SET(const auto coverage, fonts.rasterise(tile.image, tile.area));
    WEFT_SET(const Place place, make_room(tile.area));
    Page& page = pages_[place.slot];
    const Extent extent{static_cast<std::uint32_t>(tile.area.width),
                        static_cast<std::uint32_t>(tile.area.height)};
    WEFT_TRY(device_.upload(page.texture, coverage, {.offset = {place.x, place.y}, .extent = extent}));
    report_.uploaded += Bytes{coverage.size()};
    page.tiles.push_back(tile);
    page.last_draw = draw_;
    return places_[tile] = place;
}

void Atlas::end_draw() {
    while (report_.size > budget_ && evict_oldest()) {
    }
    ++draw_;
}

std::vector<Sheet> Atlas::textures() const {
    std::vector<Sheet> textures(pages_.size());
    std::ranges::transform(pages_, textures.begin(), [](const Page& page) { return Sheet{page.texture}; });
    return textures;
}

std::optional<Place> Atlas::take_room(std::uint32_t slot, const PixelBox& area) {
    Page& page = pages_[slot];
    if (page.serial == 0) return std::nullopt;
    const std::int32_t height = (area.height + shelf_step - 1) / shelf_step * shelf_step;
    auto shelf = std::ranges::find_if(page.shelves, [&](const Shelf& candidate) {
        return candidate.height == height && candidate.filled + area.width <= page_side;
    });
    if (shelf == page.shelves.end()) {
        const std::int32_t top =
            page.shelves.empty() ? 0 : page.shelves.back().y + page.shelves.back().height;
        if (top + height > page_side) return std::nullopt;
        shelf = page.shelves.insert(shelf, {top, height});
    }
    const std::int32_t left = std::exchange(shelf->filled, shelf->filled + area.width);
    return Place{page.serial, slot, static_cast<std::uint16_t>(left), static_cast<std::uint16_t>(shelf->y)};
}

Result<Place> Atlas::make_room(const PixelBox& area) {
    for (;;) {
        for (std::uint32_t slot = 0; slot < pages_.size(); ++slot)
            if (const std::optional<Place> place = take_room(slot, area)) return *place;
        WEFT_TRY(add_page());
    }
}

/// It may pass the budget until `end_draw`: only then is it known which pages the draw needs.
Result<> Atlas::add_page() {
    if (report_.size >= largest_atlas && !evict_oldest())
        return fail(ErrorCode::limit_exceeded, "the glyphs of one draw need over {}",
                    to_string(largest_atlas));
    WEFT_SET(Texture texture, device_.create_texture("glyph atlas", {Format::r8, {page_side, page_side}}));
    auto vacant = std::ranges::find(pages_, 0U, &Page::serial);
    if (vacant == pages_.end()) vacant = pages_.emplace(vacant);
    *vacant = {++serial_, draw_, std::move(texture)};
    report_.size += page_bytes;
    return {};
}

bool Atlas::evict_oldest() {
    const auto age = [&](const Page& page) { return page.serial == 0 ? 0 : draw_ - page.last_draw; };
    Page& oldest = *std::ranges::max_element(pages_, {}, age);
    if (age(oldest) == 0) return false;
    for (const Tile& tile : oldest.tiles) places_.erase(tile);
    oldest = {};
    report_.size -= page_bytes;
    ++report_.evicted_pages;
    return true;
}

} // namespace weft::text
