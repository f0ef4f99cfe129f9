// Fills the G-buffer with two-phase occlusion culling (Haar and Aaltonen, "GPU-Driven Rendering Pipelines").
#include "renderer/steps.hpp"

namespace weft::app {

GBuffer draw_geometry(Frame& frame, const Pipelines& pipelines, const GpuScene& scene, const Viewpoint& eye,
                      const Effects& effects, History& visible_objects) {
    GBuffer gbuffer{.color = frame.image("colour", Format::rgba8_srgb, eye.extent),
                    .surface = frame.image("surface", Format::rgba16, eye.extent),
                    .emission = frame.image("emission", Format::rg11b10f, eye.extent),
                    .depth = frame.image("depth", Format::d32f, eye.extent)};

    const auto draw = [&](std::string_view name, const Targets& targets, ObjectSet objects,
                          ObjectSet except = {}) {
        using enum MeshKind;
        const DrawList list = list_draws(frame, pipelines, scene, eye.world_to_clip, 0, objects, except);
        const RasterPass pass = frame.raster(name, targets);
        draw_meshes(pass, pipelines.solid, scene, list, scene.meshes_of(solid, solid));
        draw_meshes(pass, pipelines.double_sided, scene, list, scene.meshes_of(double_sided, double_sided));
        draw_meshes(pass, pipelines.alpha_tested, scene, list, scene.meshes_of(masked, blended));
        draw_meshes(pass, pipelines.solid, scene, list, scene.meshes_of(ground, ground));
        return list.arguments;
    };

    // First, what was visible in the last frame. It is likely to hide most of the rest.
    Versions<ObjectSet> visible;
    if (effects.occlusion_culling)
        visible = frame.history<std::uint32_t>(visible_objects, "visible objects", object_set_size(scene));
    const CullTest likely{eye.world_to_clip, effects.frustum_culling, {}, visible.previous};
    const ObjectSet drawn = gbuffer.visible = cull(frame, pipelines, scene, likely);
    gbuffer.draws[0] = draw("G-buffer",
                            {.color = {clear(gbuffer.color), clear(gbuffer.surface), clear(gbuffer.emission)},
                             .depth = clear_depth(gbuffer.depth, 0)},
                            drawn);
    if (!effects.occlusion_culling) return gbuffer;

    // Then whatever that depth does not hide, and that is not drawn yet.
    const CullTest unhidden{eye.world_to_clip, effects.frustum_culling, gbuffer.depth};
    gbuffer.visible = cull(frame, pipelines, scene, unhidden, visible.current);
    gbuffer.draws[1] =
        draw("G-buffer, newly visible",
             {.color = {gbuffer.color, gbuffer.surface, gbuffer.emission}, .depth = gbuffer.depth},
             gbuffer.visible, drawn);
    return gbuffer;
}

} // namespace weft::app
