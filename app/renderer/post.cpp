// From light to pixels: anti-aliasing, bloom, exposure and tone mapping.
#include "renderer/steps.hpp"

namespace weft::app {
namespace {

float halton(std::uint32_t index, std::uint32_t base) {
    return index == 0
               ? 0
               : (static_cast<float>(index % base) + halton(index / base, base)) / static_cast<float>(base);
}

} // namespace

glm::vec2 jitter(std::uint32_t sample) {
    return glm::vec2(halton(sample + 1, 2), halton(sample + 1, 3)) - 0.5F;
}

ImageRef antialias(Frame& frame, const Pipelines& pipelines, ImageRef light, ImageRef depth,
                   const Motion& motion, History& history) {
    constexpr float moving_weight = 0.12F;
    const Versions<ImageRef> smooth =
        frame.history(history, "antialiased light", {Format::rgba16f, light.extent()});
    const bool moved = motion.still_frames == 0;
    const float weight = moved ? moving_weight : 1 / static_cast<float>(motion.still_frames + 1);
    frame.fullscreen(pipelines.antialias, smooth.current,
                     {.current = light,
                      .previous = smooth.previous,
                      .depth = depth,
                      .clip_to_previous = motion.clip_to_previous,
                      .weight = smooth.valid ? weight : 1,
                      .moved = moved && smooth.valid});
    return smooth.current;
}

ImageRef bloom(Frame& frame, const Pipelines& pipelines, ImageRef light) {
    // The smallest mip is about eight texels high, so the glow is as wide at any resolution.
    const Extent extent = mip_extent(light.extent(), 1);
    const std::uint32_t mips = full_mip_count({std::max(extent.height / 8, 1U)});
    const ImageRef chain = frame.image("bloom", {Format::rgba16f, extent, mips});
    for (std::uint32_t mip = 0; mip < mips; ++mip)
        frame.fullscreen(pipelines.bloom_down, chain.mip(mip), {mip == 0 ? light : chain.mip(mip - 1)})
            .name("bloom down");
    for (std::uint32_t mip = mips - 1; mip > 0; --mip)
        frame.fullscreen(pipelines.bloom_up, chain.mip(mip - 1), {chain.mip(mip)}).name("bloom up");
    return chain.mip(0);
}

BufferRef<float> adapt_exposure(Frame& frame, const Pipelines& pipelines, ImageRef light, History& history) {
    // By the frame and not by the clock, so that a picture can be made again exactly.
    constexpr float rate = 0.05F;
    const auto exposure = frame.history<float>(history, "exposure");
    frame.dispatch(pipelines.exposure, groups(1),
                   {.light = light,
                    .previous = exposure.previous,
                    .exposure = exposure.current,
                    .rate = exposure.valid ? rate : 1});
    return exposure.current;
}

void tone_map(Frame& frame, const Pipelines& pipelines, ImageRef light, ImageRef glow,
              BufferRef<float> exposure, ImageRef target) {
    frame.fullscreen(pipelines.tone_map, target,
                     {.light = light,
                      .bloom = glow,
                      .exposure = exposure,
                      .bloom_share = glow ? 0.07F : 0,
                      .target_is_srgb = format_info(target.info().format).srgb});
}

} // namespace weft::app
