#include "scene/scene.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <numbers>

namespace weft::app {

std::uint32_t Scene::add_material(const Material& material) {
    materials.push_back(material);
    return static_cast<std::uint32_t>(materials.size() - 1);
}

void Scene::end_mesh(std::uint32_t material) {
    const std::uint32_t first = meshes.empty() ? 0 : meshes.back().first_index + meshes.back().index_count;
    Mesh mesh{first, static_cast<std::uint32_t>(indices.size() - first), material};
    for (std::size_t index = first; index < indices.size(); ++index)
        mesh.bounds.add(vertices[indices[index]].position);
    if (mesh.index_count > 0) meshes.push_back(mesh);
}

Bounds Scene::model_bounds() const {
    Bounds bounds;
    for (const Mesh& mesh : meshes) {
        if (mesh.is_ground) continue;
        bounds.add(mesh.bounds.low);
        bounds.add(mesh.bounds.high);
    }
    return bounds;
}

Result<> scatter(Scene& scene, std::size_t count) {
    const std::size_t most =
        std::min(limits::instances, limits::objects / std::max(scene.meshes.size(), 1UZ));
    if (count == 0 || count > most) {
        return std::unexpected(Error{ErrorCode::limit_exceeded,
                                     "this model allows 1 to " + std::to_string(most) + " instances"});
    }
    // As the seeds of a sunflower lie: evenly, and without rows.
    const double golden_angle = 2 * std::numbers::pi * (2 - std::numbers::phi);
    const glm::vec3 size = scene.model_bounds().size();
    const double spacing = 0.72 * std::max({size.x, size.z, 0.8F * size.y});
    scene.instances.assign(count, glm::mat4(1));
    for (std::size_t index = 1; index < count; ++index) {
        const auto seed = static_cast<double>(index);
        const glm::dvec3 direction(std::cos(seed * golden_angle), 0, std::sin(seed * golden_angle));
        const glm::dmat4 place = glm::translate(glm::dmat4(1), spacing * std::sqrt(seed + 1.5) * direction);
        scene.instances[index] = glm::rotate(place, seed * seed, {0, 1, 0});
    }
    return {};
}

Result<Scene> stage_scene(const std::filesystem::path& path, std::size_t instances) {
    WEFT_SET(Scene scene, path.empty() ? built_in_scene() : load_model(path));
    WEFT_TRY(scatter(scene, instances));
    add_ground(scene);
    return scene;
}

} // namespace weft::app
