// The steps of the renderer's frame. Each declares its passes and returns refs to what they make.
#pragma once

#include "renderer/renderer.hpp"

namespace weft::app {

/// The camera as one frame has it.
struct Viewpoint {
    Camera camera{};
    Extent extent{};
    glm::mat4 world_to_clip{}; ///< With the jitter.
    gpu::View view{};          ///< The same for shaders.
};

// culling.cpp

/// One bit for each instance of each mesh.
using ObjectSet = BufferRef<std::uint32_t>;

struct CullTest {
    glm::mat4 world_to_clip{};
    bool frustum = true;
    ImageRef depth{};  ///< Optional: what this hides fails.
    ObjectSet among{}; ///< Optional: all other objects fail.
};

/// One indirect draw for each mesh, all written by the GPU.
struct DrawList {
    BufferRef<IndexedDrawArguments> arguments{};
    BufferRef<gpu::DrawRoot> roots{};
    BufferRef<std::uint32_t> instances{}; ///< What the roots point to.
};

[[nodiscard]] std::size_t object_set_size(const GpuScene& scene);
/// Writes the objects that pass the test to `visible`, or by default to a new set.
ObjectSet cull(Frame& frame, const Pipelines& pipelines, const GpuScene& scene, const CullTest& test,
               ObjectSet visible = {});
[[nodiscard]] DrawList list_draws(Frame& frame, const Pipelines& pipelines, const GpuScene& scene,
                                  const glm::mat4& world_to_clip, std::uint32_t noise_seed, ObjectSet objects,
                                  ObjectSet except = {});
/// Adds the list's draws for a range of meshes to a pass.
void draw_meshes(RasterPass pass, const Graphics<gpu::DrawRoot>& pipeline, const GpuScene& scene,
                 const DrawList& list, Range meshes);

// geometry.cpp

struct GBuffer {
    ImageRef color{};   ///< With the material's occlusion in alpha.
    ImageRef surface{}; ///< The packed normal, roughness and metalness.
    ImageRef emission{};
    ImageRef depth{};
    ObjectSet visible{};
    std::array<BufferRef<IndexedDrawArguments>, 2> draws{};
};

[[nodiscard]] GBuffer draw_geometry(Frame& frame, const Pipelines& pipelines, const GpuScene& scene,
                                    const Viewpoint& eye, const Effects& effects, History& visible_objects);

// shadows.cpp

/// The cascades are drawn only once `after` has been written.
[[nodiscard]] gpu::Shadows draw_shadows(Frame& frame, const Pipelines& pipelines, const GpuScene& scene,
                                        const Viewpoint& eye, const Effects& effects, glm::vec3 to_sun,
                                        ImageRef after);

// lighting.cpp

[[nodiscard]] Result<Image> paint_sky(Gpu& gpu, const Pipelines& pipelines, const gpu::Sun& sun);
/// The share of the sky that each pixel sees. It runs on the compute queue.
[[nodiscard]] ImageRef ambient_occlusion(Frame& frame, const Pipelines& pipelines, const GBuffer& gbuffer,
                                         const Viewpoint& eye);
/// `occlusion` is optional.
[[nodiscard]] ImageRef light_surfaces(Frame& frame, const Pipelines& pipelines, const GBuffer& gbuffer,
                                      const Viewpoint& eye, const gpu::Lights& lights, ImageRef occlusion);
/// Draws the blended meshes over `light`.
void draw_transparent(Frame& frame, const Pipelines& pipelines, const GpuScene& scene, const GBuffer& gbuffer,
                      const Viewpoint& eye, const gpu::Lights& lights, ImageRef light);

// post.cpp

/// How this frame stands to those before it.
struct Motion {
    glm::mat4 clip_to_previous{};
    std::uint32_t still_frames = 0; ///< How many of them showed just what this one does.
};

/// Where in the pixel a frame looks, from -0.5 to 0.5.
[[nodiscard]] glm::vec2 jitter(std::uint32_t sample);
[[nodiscard]] ImageRef antialias(Frame& frame, const Pipelines& pipelines, ImageRef light, ImageRef depth,
                                 const Motion& motion, History& history);
/// A wide blur of `light`, at half its size.
[[nodiscard]] ImageRef bloom(Frame& frame, const Pipelines& pipelines, ImageRef light);
[[nodiscard]] BufferRef<float> adapt_exposure(Frame& frame, const Pipelines& pipelines, ImageRef light,
                                              History& history);
/// `glow` and `exposure` are optional.
void tone_map(Frame& frame, const Pipelines& pipelines, ImageRef light, ImageRef glow,
              BufferRef<float> exposure, ImageRef target);

} // namespace weft::app
