// The GPU decides what to draw. The CPU declares the same few passes however many objects there are.
#include "renderer/steps.hpp"

namespace weft::app {
namespace {

std::uint32_t words_per_mesh(const GpuScene& scene) {
    return static_cast<std::uint32_t>((scene.instances.size() - 1) / gpu::objects_per_word + 1);
}

/// Each texel holds the farthest depth of the pixels that it covers.
ImageRef build_depth_pyramid(Frame& frame, const Pipelines& pipelines, ImageRef depth) {
    const Extent extent = mip_extent(depth.extent(), 1);
    const ImageRef pyramid = frame.image("depth pyramid", {Format::r32f, extent, all_mips});
    ImageRef source = depth;
    for (std::uint32_t mip = 0; mip < full_mip_count(extent); ++mip) {
        const ImageRef target = pyramid.mip(mip);
        frame.dispatch(pipelines.depth_pyramid, threads(target.extent()),
                       {.source = source, .target = target});
        source = target;
    }
    return pyramid;
}

} // namespace

std::size_t object_set_size(const GpuScene& scene) {
    return scene.meshes.size() * words_per_mesh(scene);
}

ObjectSet cull(Frame& frame, const Pipelines& pipelines, const GpuScene& scene, const CullTest& test,
               ObjectSet visible) {
    if (!visible) visible = frame.buffer<std::uint32_t>("objects in view", object_set_size(scene));
    const ImageRef pyramid = test.depth ? build_depth_pyramid(frame, pipelines, test.depth) : ImageRef();
    const Extent depth_size = test.depth ? test.depth.extent() : Extent();
    frame.dispatch(pipelines.cull,
                   groups(words_per_mesh(scene), static_cast<std::uint32_t>(scene.meshes.size())),
                   {.meshes = scene.meshes,
                    .instances = scene.instances,
                    .among = test.among,
                    .visible = visible,
                    .depth_pyramid = pyramid,
                    .world_to_clip = test.world_to_clip,
                    .depth_size = {depth_size.width, depth_size.height},
                    .test_frustum = test.frustum,
                    .test_depth = static_cast<bool>(test.depth)});
    return visible;
}

DrawList list_draws(Frame& frame, const Pipelines& pipelines, const GpuScene& scene,
                    const glm::mat4& world_to_clip, std::uint32_t noise_seed, ObjectSet objects,
                    ObjectSet except) {
    const auto meshes = static_cast<std::uint32_t>(scene.meshes.size());
    const auto instances = static_cast<std::uint32_t>(scene.instances.size());
    const DrawList list{frame.buffer<IndexedDrawArguments>("draw arguments", meshes),
                        frame.buffer<gpu::DrawRoot>("draw roots", meshes),
                        frame.buffer<std::uint32_t>("drawn instances", std::size_t{meshes} * instances)};
    frame.dispatch(pipelines.list_draws, groups(meshes),
                   {.geometry = scene.geometry(),
                    .meshes = scene.meshes,
                    .materials = scene.materials,
                    .objects = objects,
                    .except = except,
                    .visible_instances = list.instances,
                    .arguments = list.arguments,
                    .draws = list.roots,
                    .world_to_clip = world_to_clip,
                    .words_per_mesh = words_per_mesh(scene),
                    .instances_per_mesh = instances,
                    .noise_seed = noise_seed});
    return list;
}

void draw_meshes(RasterPass pass, const Graphics<gpu::DrawRoot>& pipeline, const GpuScene& scene,
                 const DrawList& list, Range meshes) {
    if (meshes.count == 0) return;
    // Weft cannot see pointers that the GPU wrote, so the pass declares what they lead to.
    pass.reads(list.instances)
        .draw(pipeline, indirect(scene.indices, list.arguments.slice(meshes.first, meshes.count)),
              list.roots.slice(meshes.first, meshes.count));
}

} // namespace weft::app
