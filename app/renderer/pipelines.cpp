#include "renderer/pipelines.hpp"

#include "renderer_shaders.hpp"

namespace weft::app {

Result<Pipelines> Pipelines::create(const Device& device) {
    using namespace gpu;
    using namespace shaders;

    constexpr DrawState both_faces{.depth_test = Compare::greater};
    constexpr DrawState front_faces{.cull = Cull::back, .depth_test = Compare::greater};
    constexpr DrawState layers{.depth_test = Compare::greater, .blend = additive_blend};

    Pipelines made;
    WEFT_SET(made.cull, device.compute<CullRoot>(cull_comp));
    WEFT_SET(made.list_draws, device.compute<ListDrawsRoot>(list_draws_comp));
    WEFT_SET(made.depth_pyramid, device.compute<DepthPyramidRoot>(depth_pyramid_comp));

    WEFT_SET(made.solid, device.graphics<DrawRoot>(
                             {.vertex = mesh_vert, .fragment = gbuffer_frag, .state = front_faces}));
    made.double_sided = made.solid; // The same Vulkan pipeline: culling is dynamic state.
    made.double_sided.state = both_faces;
    WEFT_SET(
        made.alpha_tested,
        device.graphics<DrawRoot>(
            {.vertex = mesh_vert, .fragment = gbuffer_frag, .state = both_faces, .constants = {{0, true}}}));
    WEFT_SET(made.solid_shadow, device.graphics<DrawRoot>({.vertex = shadow_vert}));
    WEFT_SET(made.alpha_tested_shadow,
             device.graphics<DrawRoot>({.vertex = mesh_vert, .fragment = shadow_frag}));
    WEFT_SET(made.shadow_comparison, device.sampler({.between_mips = Filter::nearest,
                                                     .u = Wrap::clamp,
                                                     .v = Wrap::clamp,
                                                     .compare = Compare::less_equal}));

    WEFT_SET(made.ao_distance, device.compute<DistanceRoot>(ao_distance_comp));
    WEFT_SET(made.ao_horizons, device.compute<HorizonsRoot>(ao_horizons_comp));
    WEFT_SET(made.ao_denoise, device.compute<DenoiseRoot>(ao_denoise_comp));
    WEFT_SET(made.ao_upsample, device.compute<UpsampleRoot>(ao_upsample_comp));

    WEFT_SET(made.sky, device.compute<SkyRoot>(sky_comp));
    WEFT_SET(made.lighting, device.fullscreen<LightingRoot>(lighting_frag));
    WEFT_SET(made.transparent,
             device.graphics<TransparentRoot>(
                 {.vertex = transparent_vert, .fragment = transparent_frag, .state = layers}));
    WEFT_SET(made.composite,
             device.fullscreen<CompositeRoot>(composite_frag, {.blend = premultiplied_blend}));

    WEFT_SET(made.antialias, device.fullscreen<AntialiasRoot>(antialias_frag));
    WEFT_SET(made.bloom_down, device.fullscreen<BloomRoot>(bloom_frag, {}, {{0, 0.9F}}));
    WEFT_SET(made.bloom_up, device.fullscreen<BloomRoot>(bloom_frag, {.blend = alpha_blend}, {{0, 0.6F}}));
    WEFT_SET(made.exposure, device.compute<ExposureRoot>(exposure_comp));
    WEFT_SET(made.tone_map, device.fullscreen<ToneMapRoot>(tone_map_frag));
    return made;
}

} // namespace weft::app
