#include "renderer/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <span>

namespace weft::app {
namespace {

/// The share of the picture's width or height that the model takes.
constexpr float fill = 0.84F;

/// Moves the camera, without turning it, to the nearest place from which the whole model is in view.
void move_to_fit(Camera& camera, const Scene& scene, Extent picture) {
    const glm::mat3 to_view = camera.world_to_view();
    const glm::vec2 slope = fill * camera.half_size(picture);

    // Pushes each of the frustum's four sides against the model.
    glm::vec2 low(std::numeric_limits<float>::max());
    glm::vec2 high = -low;
    for (const Mesh& mesh : scene.meshes) {
        if (mesh.is_ground) continue;
        for (const std::uint32_t index :
             std::span(scene.indices).subspan(mesh.first_index, mesh.index_count)) {
            const glm::vec3 point = to_view * (scene.vertices[index].position - camera.target);
            low = glm::min(low, glm::vec2(point) - slope * point.z);
            high = glm::max(high, glm::vec2(point) + slope * point.z);
        }
    }
    const glm::vec2 distances = (high - low) / (2.0F * slope);
    camera.distance = std::max(distances.x, distances.y);
    camera.target += glm::vec3((low + high) / 2.0F, 0) * to_view;
}

} // namespace

glm::vec3 Camera::eye() const {
    return target + distance * glm::vec3(std::cos(pitch) * std::sin(yaw), std::sin(pitch),
                                         std::cos(pitch) * std::cos(yaw));
}

glm::mat4 Camera::world_to_view() const {
    return glm::lookAtRH(eye(), target, {0, 1, 0});
}

glm::vec2 Camera::half_size(Extent picture) const {
    return std::tan(field_of_view / 2) * glm::vec2(picture.width, picture.height) /
           static_cast<float>(picture.height);
}

glm::mat4 Camera::view_to_clip(Extent picture) const {
    const glm::vec2 half = half_size(picture) * far_distance();
    return glm::frustumRH_ZO(-half.x, half.x, half.y, -half.y, far_distance(), near_distance());
}

Camera frame_scene(const Scene& scene, Extent picture) {
    const Bounds bounds = scene.model_bounds();
    const bool is_flat = bounds.size().y < 0.2F * std::min(bounds.size().x, bounds.size().z);
    Camera camera{.target = bounds.centre(), .yaw = 0.5F, .pitch = is_flat ? 0.8F : 0.24F};
    if (scene.instances.size() == 1) {
        move_to_fit(camera, scene, picture);
    } else {
        camera.pitch = 0.5F;
        camera.distance = std::min(3 + 0.6F * static_cast<float>(scene.instances.size()), 6.0F);
    }
    return camera;
}

} // namespace weft::app
