// A camera that circles a point.
#pragma once

#include "scene/scene.hpp"

namespace weft::app {

/// Angles are in radians. With no yaw and no pitch it looks along -z.
struct Camera {
    glm::vec3 target{0};
    float distance = 3;
    float yaw = 0;              ///< Positive moves the eye towards +x.
    float pitch = 0;            ///< Positive raises the eye. Less than a quarter turn either way.
    float field_of_view = 0.5F; ///< From top to bottom.

    [[nodiscard]] glm::vec3 eye() const;
    [[nodiscard]] float near_distance() const { return 0.02F * distance; }
    /// Where the haze hides everything.
    [[nodiscard]] float far_distance() const { return 12 * std::max(distance, 1.0F); }

    [[nodiscard]] glm::mat4 world_to_view() const;
    /// Half the width and height of the picture, one unit in front of the eye.
    [[nodiscard]] glm::vec2 half_size(Extent picture) const;
    /// To Vulkan's clip space, with reversed depth: 1 at the near plane and 0 at the far one.
    [[nodiscard]] glm::mat4 view_to_clip(Extent picture) const;
    [[nodiscard]] glm::mat4 world_to_clip(Extent picture) const {
        return view_to_clip(picture) * world_to_view();
    }

    bool operator==(const Camera&) const = default;
};

/// A three-quarter view that the model fills; or, if it is scattered, one over the instances around it.
[[nodiscard]] Camera frame_scene(const Scene& scene, Extent picture);

} // namespace weft::app
