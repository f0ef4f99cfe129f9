// Every pipeline of the renderer, typed by its root.
#pragma once

#include "renderer/shaders/roots.h"

#include <weft/device.hpp>

namespace weft::app {

struct Pipelines {
    [[nodiscard]] static Result<Pipelines> create(const Device& device);

    Compute<gpu::CullRoot> cull;
    Compute<gpu::ListDrawsRoot> list_draws;
    Compute<gpu::DepthPyramidRoot> depth_pyramid;

    Graphics<gpu::DrawRoot> solid;
    Graphics<gpu::DrawRoot> double_sided;
    Graphics<gpu::DrawRoot> alpha_tested;
    Graphics<gpu::DrawRoot> solid_shadow;
    Graphics<gpu::DrawRoot> alpha_tested_shadow;
    Sampler shadow_comparison{};

    Compute<gpu::DistanceRoot> ao_distance;
    Compute<gpu::HorizonsRoot> ao_horizons;
    Compute<gpu::DenoiseRoot> ao_denoise;
    Compute<gpu::UpsampleRoot> ao_upsample;

    Compute<gpu::SkyRoot> sky;
    Fullscreen<gpu::LightingRoot> lighting;
    Graphics<gpu::TransparentRoot> transparent;
    Fullscreen<gpu::CompositeRoot> composite;

    Fullscreen<gpu::AntialiasRoot> antialias;
    Fullscreen<gpu::BloomRoot> bloom_down;
    Fullscreen<gpu::BloomRoot> bloom_up;
    Compute<gpu::ExposureRoot> exposure;
    Fullscreen<gpu::ToneMapRoot> tone_map;
};

} // namespace weft::app
