// Heat spreads through a plate. The compute queue works out each step while the graphics queue draws the
// step before, which a history keeps. A device with one queue gives the same results.
#include "roots.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

weft::Result<> run() {
    constexpr weft::Extent size{32, 32};
    WEFT_SET(weft::Gpu gpu, weft::Gpu::create());
    WEFT_SET(const auto diffuse, gpu.compute<demo::DiffuseRoot>(demo::diffuse_comp));
    WEFT_SET(const auto show, gpu.fullscreen<demo::ShowRoot>(demo::show_frag));

    weft::History plate;
    std::vector<weft::Readback<demo::vec4>> pictures;
    for (int step = 0; step < 5; ++step) {
        weft::Frame frame = gpu.begin_frame();
        const auto heat = frame.history(plate, "heat", {weft::Format::r32f, size});
        const demo::DiffuseRoot root{
            .previous = heat.previous, .current = heat.current, .added_heat = heat.valid ? 0.0F : 1.0F};
        frame.dispatch(diffuse, weft::threads(size), root).on(weft::Queue::compute);

        // Both passes only read `previous`, so neither waits for the other.
        const weft::ImageRef picture = frame.image("picture", weft::Format::rgba32f, size);
        frame.fullscreen(show, picture, {.heat = heat.previous});
        pictures.push_back(frame.read_back<demo::vec4>(picture));
        WEFT_TRY(gpu.submit(std::move(frame))); // The CPU runs ahead.
    }

    for (const auto& picture : pictures) {
        WEFT_SET(const auto pixels, picture.view());
        float total = 0;
        for (const demo::vec4& pixel : pixels) total += pixel[0];
        std::printf("%g of %g in the middle\n", pixels[16 * size.width + 16][0], total);
    }
    return {};
}

int main() {
    const weft::Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
