// What the sample renderer draws, in CPU memory. Y is up, and the ground is at y = 0.
#pragma once

#include "scene/picture.hpp"

#include <weft/sampler.hpp>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include <filesystem>
#include <limits>

namespace weft::app {

/// An axis-aligned box, which starts empty.
struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    [[nodiscard]] glm::vec3 centre() const { return 0.5F * low + 0.5F * high; }
    [[nodiscard]] glm::vec3 size() const { return high - low; }
    /// `index` is below 8.
    [[nodiscard]] glm::vec3 corner(int index) const {
        return glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4));
    }
};

/// A material's use of one of `Scene::pictures`.
struct Map {
    std::optional<std::uint32_t> picture{};
    Wrap u = Wrap::repeat;
    Wrap v = Wrap::repeat;
    Filter magnify = Filter::linear;
};

enum class Alpha : std::uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness material. Colours are linear.
struct Material {
    glm::vec4 color{1};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 0.6F;
    float normal_scale = 1;
    float occlusion_strength = 1;
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    Map color_map{};
    Map opacity_map{};
    Map normal_map{};
    Map metal_rough_map{};
    Map occlusion_map{};
    Map emission_map{};
};

struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{}; ///< Zero makes the triangle flat.
    glm::vec2 uv{};     ///< From the top left.
    glm::vec4 color{1};
};

/// Counter-clockwise triangles, in a range of `Scene::indices`.
struct Mesh {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = 0;
    Bounds bounds{};
    bool is_ground = false; ///< It is drawn once, as it is, and casts no shadow.
};

/// One model, about one unit large, and the places where it stands.
struct Scene {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<Mesh> meshes{};
    std::vector<Material> materials{};
    std::vector<Picture> pictures{};
    /// Turns about y and steps along the ground. The first is the identity.
    std::vector<glm::mat4> instances{glm::mat4(1)};
    /// What was left out in loading, a line each.
    std::vector<std::string> warnings{};

    std::uint32_t add_material(const Material& material);
    /// Makes a mesh of the indices that were added since the last one, if there are any.
    void end_mesh(std::uint32_t material);
    /// Of one instance, without the ground.
    [[nodiscard]] Bounds model_bounds() const;
};

namespace limits {
inline constexpr std::size_t vertices = 30'000'000;
inline constexpr std::size_t indices = 150'000'000;
inline constexpr std::size_t meshes = 65'000;
inline constexpr std::size_t node_depth = 1000;
inline constexpr std::size_t instances = 1'000'000;
inline constexpr std::size_t objects = 32'000'000; ///< Meshes times instances.
} // namespace limits

/// Loads any model that assimp opens, in its rest pose, scaled to one unit and set on the ground. Points and
/// lines become small solids. An error starts with the path.
[[nodiscard]] Result<Scene> load_model(const std::filesystem::path& path);

/// A woven sculpture on a plinth, with every kind of material.
[[nodiscard]] Scene built_in_scene();

/// Adds a floor that reaches to the horizon.
void add_ground(Scene& scene);

/// Places `count` instances, each turned its own way, in a disc around the first.
[[nodiscard]] Result<> scatter(Scene& scene, std::size_t count);

/// The model at `path`, or the built-in scene if that is empty, scattered on the ground.
[[nodiscard]] Result<Scene> stage_scene(const std::filesystem::path& path, std::size_t instances = 1);

} // namespace weft::app
