#include "renderer/steps.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace weft::app {
namespace {

constexpr glm::vec3 to_sun(-0.48, 0.6, 0.64);
constexpr gpu::Sun sun{{to_sun.x, to_sun.y, to_sun.z}, {2.1, 1.8, 1.4}};

Viewpoint make_viewpoint(const Camera& camera, Extent extent, std::uint32_t sample, bool jittered) {
    const glm::vec2 shift =
        jittered ? 2.0F * jitter(sample) / glm::vec2(extent.width, extent.height) : glm::vec2(0);
    const glm::mat4 view_to_clip = camera.view_to_clip(extent);
    const glm::mat4 world_to_clip = glm::translate(glm::mat4(1), {shift, 0}) * camera.world_to_clip(extent);
    const gpu::View view{
        .clip_to_world = glm::mat4(glm::inverse(glm::dmat4(world_to_clip))),
        .world_to_view = glm::mat3(camera.world_to_view()),
        .eye = camera.eye(),
        .half_size = camera.half_size(extent),
        .depth_to_distance = {view_to_clip[3][2], view_to_clip[2][2]},
        .far_distance = camera.far_distance(),
        .noise_seed = jittered ? sample : 0,
    };
    return {camera, extent, world_to_clip, view};
}

} // namespace

Result<Renderer> Renderer::create(Gpu& gpu) {
    WEFT_SET(Pipelines pipelines, Pipelines::create(gpu));
    WEFT_SET(Image sky, paint_sky(gpu, pipelines, sun));
    return Renderer(std::move(pipelines), std::move(sky));
}

Rendered Renderer::draw(Frame& frame, const GpuScene& scene, const Camera& camera, const Effects& effects,
                        ImageRef target) {
    const Motion motion = advance({camera, effects, target.extent()});
    const Viewpoint eye = make_viewpoint(camera, target.extent(), sample_, effects.antialiasing);

    const GBuffer gbuffer = draw_geometry(frame, pipelines_, scene, eye, effects, visible_objects_);

    // One queue computes the occlusion while the other rasterises shadows. The shadows are made to wait for
    // the G-buffer, or the planner would save batches by drawing them earlier.
    const ImageRef occlusion =
        effects.ambient_occlusion ? ambient_occlusion(frame, pipelines_, gbuffer, eye) : ImageRef();
    const gpu::Shadows shadows =
        effects.shadows ? draw_shadows(frame, pipelines_, scene, eye, effects, to_sun, gbuffer.depth)
                        : gpu::Shadows();

    const gpu::Lights lights{sun, shadows, frame.import(sky_)};
    ImageRef light = light_surfaces(frame, pipelines_, gbuffer, eye, lights, occlusion);
    if (effects.transparency) draw_transparent(frame, pipelines_, scene, gbuffer, eye, lights, light);
    if (effects.antialiasing)
        light = antialias(frame, pipelines_, light, gbuffer.depth, motion, antialiased_);

    const ImageRef glow = effects.bloom ? bloom(frame, pipelines_, light) : ImageRef();
    const auto exposure =
        effects.auto_exposure ? adapt_exposure(frame, pipelines_, light, exposure_) : BufferRef<float>();
    tone_map(frame, pipelines_, light, glow, exposure, target);
    return {gbuffer.depth, eye.world_to_clip, gbuffer.draws};
}

void Renderer::reset() {
    *this = Renderer(std::move(pipelines_), std::move(sky_));
}

Motion Renderer::advance(const Shot& shot) {
    constexpr std::uint32_t sample_count = 64;
    const Shot last = last_shot_.value_or(shot);
    still_frames_ = last_shot_ == shot ? std::min(still_frames_ + 1, sample_count) : 0;
    sample_ = last_shot_ ? (sample_ + 1) % sample_count : 0;
    last_shot_ = shot;
    const glm::dmat4 clip_to_world = glm::inverse(glm::dmat4(shot.camera.world_to_clip(shot.extent)));
    return {glm::dmat4(last.camera.world_to_clip(last.extent)) * clip_to_world, still_frames_};
}

} // namespace weft::app
