// From labels to the quads that are in view.
#pragma once

#include "text/run_cache.hpp"

namespace weft::text {

class QuadMaker {
public:
    QuadMaker(const Fonts& fonts, FontStore& store, Atlas& atlas)
        : store_(store), atlas_(atlas), runs_(fonts, store) {}

    /// Valid until the next call. The atlas keeps what they show for this draw.
    [[nodiscard]] Result<std::span<const Quad>> make(std::span<const Label> labels, Extent target);

private:
    Result<> add_label(const Label& label);
    Result<> add_tiles(const Tile& whole, const PixelBox& box);
    void add_quad(const PixelBox& box, const Place& place);

    FontStore& store_;
    Atlas& atlas_;
    RunCache runs_;
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::uint32_t label_ = 0;
    std::vector<Quad> quads_;
};

} // namespace weft::text
