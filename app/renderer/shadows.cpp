// Cascaded shadow maps for the sun, each culled on the GPU.
#include "renderer/steps.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace weft::app {
namespace {

/// Along the view axis.
struct Slice {
    float start = 0;
    float end = 0;
};

Bounds transformed(const Bounds& box, const glm::mat4& transform) {
    Bounds result;
    for (int corner = 0; corner < 8; ++corner) result.add(transform * glm::vec4(box.corner(corner), 1));
    return result;
}

/// The part of the view that can hold shadows: the casters, and the ground that they shade.
Slice shadowed_part(const Viewpoint& eye, const Bounds& casters, glm::vec3 to_sun) {
    const Camera& camera = eye.camera;
    Bounds shaded = casters;
    for (int index = 0; index < 8; ++index) {
        const glm::vec3 corner = casters.corner(index);
        shaded.add(corner - to_sun * (corner.y / to_sun.y));
    }
    const Bounds in_view = transformed(shaded, camera.world_to_view());
    // Nothing is nearer than the eye is high above the tallest caster.
    const float start = std::max({-in_view.high.z, camera.eye().y - casters.high.y, camera.near_distance()});
    float end = std::min(-in_view.low.z, camera.far_distance() / 2);
    // Nothing is farther than where the top of the picture meets the ground.
    const float descent = std::sin(camera.pitch) - camera.half_size(eye.extent).y * std::cos(camera.pitch);
    if (descent > 0) end = std::min(end, 1.02F * camera.eye().y / descent);
    return {start, std::max(end, 1.1F * start)};
}

gpu::Cascade fit_cascade(const Viewpoint& eye, Slice slice, const Bounds& casters, glm::vec3 to_sun) {
    const glm::mat4 world_to_light = glm::lookAtRH(glm::vec3(0), -to_sun, {0, 1, 0});
    const glm::mat4 view_to_light = world_to_light * glm::inverse(eye.camera.world_to_view());
    const Bounds all = transformed(casters, world_to_light);
    Bounds seen;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec2 side =
            eye.camera.half_size(eye.extent) * glm::vec2((corner & 1) * 2 - 1, (corner & 2) - 1);
        seen.add(view_to_light * glm::vec4(glm::vec3(side, -1) * (corner < 4 ? slice.start : slice.end), 1));
    }
    const Bounds needed{glm::clamp(seen.low, all.low, all.high), glm::clamp(seen.high, all.low, all.high)};

    // Sizes in coarse steps and places in whole texels keep the edges still while the camera moves.
    constexpr float texels = gpu::shadow_map_size;
    const float width =
        std::max({needed.size().x, needed.size().y, 1e-3F}) * texels / (texels - 4 * gpu::max_penumbra);
    const float texel = std::exp2(std::ceil(4 * std::log2(width)) / 4) / texels;
    const glm::vec2 low = texel * (glm::round(glm::vec2(needed.centre()) / texel) - texels / 2);
    const glm::vec2 high = low + texel * texels;

    // A caster may stand outside the view, as far towards the sun as the longest shadow.
    const float nearest = std::min(needed.high.z + casters.size().y / to_sun.y, all.high.z) + 0.01F;
    const float farthest = needed.low.z - 0.01F;
    return {.world_to_clip =
                glm::orthoRH_ZO(low.x, high.x, low.y, high.y, -nearest, -farthest) * world_to_light,
            .end = slice.end,
            .texel_size = texel,
            .depth_range = nearest - farthest};
}

} // namespace

gpu::Shadows draw_shadows(Frame& frame, const Pipelines& pipelines, const GpuScene& scene,
                          const Viewpoint& eye, const Effects& effects, glm::vec3 to_sun, ImageRef after) {
    const ImageRef map = frame.image("shadow map", {.format = Format::d16,
                                                    .extent = {gpu::shadow_map_size, gpu::shadow_map_size},
                                                    .layers = gpu::cascade_count});
    gpu::Shadows shadows{.depths = map.with(Sampler::nearest_clamp),
                         .comparisons = map.with(pipelines.shadow_comparison),
                         .enabled = 1};

    const Slice whole = shadowed_part(eye, scene.bounds, to_sun);
    const float growth = std::pow(whole.end / whole.start, 1.0F / gpu::cascade_count);
    Slice slice{.end = whole.start};
    for (std::uint32_t layer = 0; layer < gpu::cascade_count; ++layer) {
        using enum MeshKind;
        slice = {slice.end, slice.end * growth};
        shadows.cascades[layer] = fit_cascade(eye, slice, scene.bounds, to_sun);
        const auto world_to_clip = std::bit_cast<glm::mat4>(shadows.cascades[layer].world_to_clip);

        const ObjectSet casters = cull(frame, pipelines, scene, {world_to_clip, effects.frustum_culling});
        const DrawList list =
            list_draws(frame, pipelines, scene, world_to_clip, eye.view.noise_seed, casters);
        const RasterPass pass =
            frame.raster("shadow cascade", {.depth = clear(map.layer(layer))}).reads(after);
        draw_meshes(pass, pipelines.solid_shadow, scene, list, scene.meshes_of(solid, double_sided));
        draw_meshes(pass, pipelines.alpha_tested_shadow, scene, list, scene.meshes_of(masked, blended));
    }
    return shadows;
}

} // namespace weft::app
