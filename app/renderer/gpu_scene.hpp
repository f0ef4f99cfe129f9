// A scene in GPU memory. It is all assets and textures, so it costs a frame nothing.
#pragma once

#include "renderer/shaders/roots.h"
#include "scene/scene.hpp"

#include <weft/device.hpp>

namespace weft::app {

/// Meshes are sorted by this, so that each pipeline draws one range of them.
enum class MeshKind : std::uint8_t { ground, solid, double_sided, masked, blended };

struct GpuScene {
    [[nodiscard]] static Result<GpuScene> upload(const Device& device, const Scene& scene);

    /// The meshes of the kinds from `first` to `last`.
    [[nodiscard]] Range meshes_of(MeshKind first, MeshKind last) const;
    [[nodiscard]] gpu::Geometry geometry() const { return {positions, normals, uvs, colors, instances}; }

    Asset<glsl::vec3> positions{}; ///< Those of the first instance are in world space.
    Asset<glsl::vec3> normals{};
    Asset<glsl::vec2> uvs{};
    Asset<glsl::vec4> colors{};
    Asset<std::uint32_t> indices{}; ///< Triangles. The model's come first, then the ground's.
    Asset<glm::mat4> instances{};
    Asset<gpu::Mesh> meshes{};
    Asset<gpu::Material> materials{};
    std::vector<Texture> textures{};

    std::vector<MeshKind> mesh_kinds{};
    std::uint32_t model_index_count = 0;
    Bounds bounds{}; ///< Of all instances, without the ground.
};

} // namespace weft::app
