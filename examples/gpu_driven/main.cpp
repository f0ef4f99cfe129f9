// A compute pass culls 10,000 tiles, and writes the arguments and the root of a draw for each one in view.
// The CPU declares the same few passes for any number of tiles.
#include "roots.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

using Pixel = std::array<std::uint8_t, 4>;

/// The red and green of a tile are its column and row.
std::vector<demo::Tile> make_tiles() {
    std::vector<demo::Tile> tiles;
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x) tiles.push_back({{x, y}, {x / 255.0, y / 255.0, 0, 1}});
    return tiles;
}

weft::Result<> run() {
    constexpr std::array<demo::vec2, 4> corners{{{-0.4, -0.4}, {0.4, -0.4}, {-0.4, 0.4}, {0.4, 0.4}}};
    constexpr std::array<std::uint16_t, 6> triangles{0, 2, 1, 1, 2, 3};

    WEFT_SET(weft::Gpu gpu, weft::Gpu::create());
    WEFT_SET(const auto tiles, gpu.create_asset("tiles", make_tiles()));
    WEFT_SET(const auto vertices, gpu.create_asset("vertices", corners));
    WEFT_SET(const auto indices, gpu.create_asset("indices", triangles));
    WEFT_SET(const auto cull, gpu.compute<demo::CullRoot>(demo::cull_comp));
    WEFT_SET(const auto draw_tile,
             gpu.graphics<demo::TileRoot>({.vertex = demo::tile_vert, .fragment = demo::tile_frag}));

    for (int step = 0; step < 4; ++step) {
        weft::Frame frame = gpu.begin_frame();
        const auto draws = frame.buffer<weft::IndexedDrawArguments>("draws", tiles.size());
        const auto draw_roots = frame.buffer<demo::TileRoot>("draw roots", tiles.size());
        const auto draw_count = frame.zeroed<std::uint32_t>("draw count");
        frame.dispatch(cull, weft::threads(tiles.size()),
                       {.tiles = tiles,
                        .vertices = vertices,
                        .draws = draws,
                        .draw_roots = draw_roots,
                        .draw_count = draw_count,
                        .tile_count = static_cast<std::uint32_t>(tiles.size()),
                        .camera = {2 * step, 50},
                        .zoom = 0.25F});

        const weft::ImageRef picture = frame.image("picture", weft::Format::rgba8, {64, 64});
        frame.raster("tiles", {.color = {clear(picture)}})
            .draw(draw_tile, indirect(indices, draws, draw_count), draw_roots);

        const auto count_readback = frame.read_back(draw_count);
        const auto picture_readback = frame.read_back<Pixel>(picture);
        WEFT_TRY(gpu.submit(std::move(frame)));
        WEFT_SET(const auto count, count_readback.view());
        WEFT_SET(const auto pixels, picture_readback.view());
        const Pixel middle = pixels[32 * 64 + 32];
        std::printf("%u draws, tile %d,%d in the middle\n", count[0], middle[0], middle[1]);
    }
    return {};
}

int main() {
    const weft::Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
