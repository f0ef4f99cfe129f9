// A lamp, six blurs and tone mapping. Each pass gets an image of its own, yet the frame needs the memory of
// only three, because Weft places images whose lives do not overlap in the same bytes.
#include "roots.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

using Pixel = std::array<std::uint8_t, 4>;
constexpr weft::Extent size{256, 256};

struct Effects {
    weft::Fullscreen<demo::LampRoot> lamp;
    weft::Fullscreen<demo::BlurRoot> blur;
    weft::Fullscreen<demo::ToneRoot> tone_map;
};

weft::ImageRef blurred(weft::Frame& frame, const Effects& effects, weft::ImageRef source, demo::vec2 stride) {
    const weft::ImageRef result = frame.image("blurred", source.info());
    frame.fullscreen(effects.blur, result, {.source = source, .stride = stride});
    return result;
}

weft::Result<std::vector<Pixel>> render(weft::Gpu& gpu, const Effects& effects, bool with_glow) {
    weft::Frame frame = gpu.begin_frame();
    const weft::ImageRef scene = frame.image("scene", weft::Format::rgba16f, size);
    frame.fullscreen(effects.lamp, scene, {.centre = {128, 128}, .radius = 24});

    weft::ImageRef glow = scene;
    for (const float texels : {1.0F, 3.0F, 9.0F}) {
        glow = blurred(frame, effects, glow, {texels, 0});
        glow = blurred(frame, effects, glow, {0, texels});
    }
    if (!with_glow) glow = {}; // Then nothing reads the blurs, and they are culled.

    const weft::ImageRef picture = frame.image("picture", weft::Format::rgba8_srgb, size);
    frame.fullscreen(effects.tone_map, picture, {.scene = scene, .glow = glow, .exposure = 1});
    const auto pixels = frame.read_back<Pixel>(picture);
    WEFT_TRY(gpu.submit(std::move(frame)));
    return pixels.get();
}

void report(const char* title, const weft::FrameReport& frame, std::span<const Pixel> picture) {
    const Pixel beside_lamp = picture[128 * size.width + 160];
    std::printf("%s: %s, %u passes culled, red %d beside the lamp\n", title,
                to_string(frame.transient_bytes).c_str(), frame.culled_passes, beside_lamp[0]);
}

weft::Result<> run() {
    WEFT_SET(weft::Gpu gpu, weft::Gpu::create());
    Effects effects;
    WEFT_SET(effects.lamp, gpu.fullscreen<demo::LampRoot>(demo::lamp_frag));
    WEFT_SET(effects.blur, gpu.fullscreen<demo::BlurRoot>(demo::blur_frag));
    WEFT_SET(effects.tone_map, gpu.fullscreen<demo::ToneRoot>(demo::tone_map_frag));

    WEFT_SET(const auto plain, render(gpu, effects, false));
    report("no glow", gpu.last_frame(), plain);
    WEFT_SET(const auto aliased, render(gpu, effects, true));
    report("aliased", gpu.last_frame(), aliased);
    gpu.settings().plan.alias = false;
    WEFT_SET(const auto unaliased, render(gpu, effects, true));
    report("not aliased", gpu.last_frame(), unaliased);
    std::puts(aliased == unaliased ? "the pictures are equal" : "the pictures differ");
    return {};
}

int main() {
    const weft::Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
