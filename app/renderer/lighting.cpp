// From surfaces to light: the sky, ambient occlusion, deferred shading and transparency.
#include "renderer/steps.hpp"

namespace weft::app {

Result<Image> paint_sky(Gpu& gpu, const Pipelines& pipelines, const gpu::Sun& sun) {
    constexpr std::uint32_t faces = 6;
    WEFT_SET(Image sky, gpu.create_image("sky", {Format::rgba16f, {128, 128}, gpu::sky_mips, faces}));
    Frame frame = gpu.begin_frame();
    for (std::uint32_t mip = 0; mip < gpu::sky_mips; ++mip) {
        const ImageRef target = frame.import(sky).mip(mip);
        const Extent face = target.extent();
        frame.dispatch(pipelines.sky, threads(face.width, face.height, faces),
                       {.faces = target, .sun = sun, .mip = mip});
    }
    WEFT_TRY(gpu.submit(std::move(frame)));
    return sky;
}

ImageRef ambient_occlusion(Frame& frame, const Pipelines& pipelines, const GBuffer& gbuffer,
                           const Viewpoint& eye) {
    const Extent half = mip_extent(eye.extent, 1);
    const ImageRef distances = frame.image("AO distances", Format::r32f, half).with(Sampler::nearest_clamp);
    const ImageRef noisy = frame.image("noisy AO", Format::r8, half);
    const ImageRef smooth = frame.image("smooth AO", Format::r8, half);
    const ImageRef occlusion = frame.image("AO", Format::r8, eye.extent);

    frame.dispatch(pipelines.ao_distance, threads(half), {gbuffer.depth, distances, eye.view})
        .on(Queue::compute);
    frame.dispatch(pipelines.ao_horizons, threads(half), {distances, gbuffer.surface, noisy, eye.view})
        .on(Queue::compute);
    frame.dispatch(pipelines.ao_denoise, threads(half), {distances, noisy, smooth}).on(Queue::compute);
    frame
        .dispatch(pipelines.ao_upsample, threads(eye.extent),
                  {gbuffer.depth, distances, smooth, occlusion, eye.view})
        .on(Queue::compute);
    return occlusion;
}

ImageRef light_surfaces(Frame& frame, const Pipelines& pipelines, const GBuffer& gbuffer,
                        const Viewpoint& eye, const gpu::Lights& lights, ImageRef occlusion) {
    const ImageRef light = frame.image("light", Format::rgba16f, eye.extent);
    frame.fullscreen(pipelines.lighting, light,
                     {.color = gbuffer.color,
                      .surface = gbuffer.surface,
                      .emission = gbuffer.emission,
                      .depth = gbuffer.depth,
                      .occlusion = occlusion,
                      .has_occlusion = static_cast<bool>(occlusion),
                      .view = eye.view,
                      .lights = lights});
    return light;
}

void draw_transparent(Frame& frame, const Pipelines& pipelines, const GpuScene& scene, const GBuffer& gbuffer,
                      const Viewpoint& eye, const gpu::Lights& lights, ImageRef light) {
    const auto [first, count] = scene.meshes_of(MeshKind::blended, MeshKind::blended);
    if (count == 0) return;

    const DrawList list = list_draws(frame, pipelines, scene, eye.world_to_clip, 0, gbuffer.visible);
    const ImageRef layers = frame.image("transparent layers", Format::rgba16f, eye.extent);
    const ImageRef thickness = frame.image("optical thickness", Format::r16f, eye.extent);
    frame
        .raster("transparency",
                {.color = {clear(layers), clear(thickness)}, .depth = read_only(gbuffer.depth)})
        .reads(list.instances)
        .draw(pipelines.transparent, indirect(scene.indices, list.arguments.slice(first, count)),
              {.draws = list.roots.slice(first, count), .view = eye.view, .lights = lights});
    frame.fullscreen(pipelines.composite, light, {.layers = layers, .thickness = thickness});
}

} // namespace weft::app
