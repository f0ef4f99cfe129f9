// The sample renderer: deferred, driven by the GPU, and written on Weft's public API alone.
#pragma once

#include "renderer/camera.hpp"
#include "renderer/gpu_scene.hpp"
#include "renderer/pipelines.hpp"

#include <weft/gpu.hpp>

namespace weft::app {

struct Motion;

/// Each may change from one frame to the next.
struct Effects {
    bool frustum_culling = true;
    bool occlusion_culling = true;
    bool shadows = true;
    bool ambient_occlusion = true;
    bool transparency = true;
    bool antialiasing = true;
    bool auto_exposure = true;
    bool bloom = true;

    bool operator==(const Effects&) const = default;
};

/// What later passes of the same frame can build on.
struct Rendered {
    ImageRef depth{};          ///< Of the solid surfaces, and reversed: test with `greater_equal`.
    glm::mat4 world_to_clip{}; ///< With the frame's jitter, as `depth` was drawn.
    /// Each mesh's draw in the two phases of culling. Without occlusion culling there is no second.
    std::array<BufferRef<IndexedDrawArguments>, 2> draws{};
};

/// Draws one view, and keeps what carries over between its frames. The same calls give the same picture
/// however the frames are planned. One thread uses it at a time.
class Renderer {
public:
    /// Submits a frame of its own to light the sky, so no frame may be open.
    [[nodiscard]] static Result<Renderer> create(Gpu& gpu);

    /// Covers `target`, a colour attachment of any size whose format is sRGB or UNORM. The scene lives until
    /// the frame has finished.
    Rendered draw(Frame& frame, const GpuScene& scene, const Camera& camera, const Effects& effects,
                  ImageRef target);

    /// Forgets earlier frames. Call it when the scene changes.
    void reset();

private:
    struct Shot {
        Camera camera{};
        Effects effects{};
        Extent extent{};

        bool operator==(const Shot&) const = default;
    };

    Renderer(Pipelines pipelines, Image sky) : pipelines_(std::move(pipelines)), sky_(std::move(sky)) {}
    Motion advance(const Shot& shot);

    Pipelines pipelines_;
    Image sky_;
    History visible_objects_;
    History antialiased_;
    History exposure_;
    std::optional<Shot> last_shot_;
    std::uint32_t sample_ = 0; ///< Picks the jitter and the noise.
    std::uint32_t still_frames_ = 0;
};

} // namespace weft::app
