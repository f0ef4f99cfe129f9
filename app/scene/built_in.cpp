// The ground and the built-in scene, made of parametric surfaces.
#include "scene/scene.hpp"

#include <weft/parameters.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <numbers>

namespace weft::app {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float plinth_height = 0.045F;

/// Adds `at(u, v)` over the unit square. Seen from the front, u runs right and v up.
void add_surface(Scene& scene, glm::uvec2 cells, FunctionRef<vec3(float, float)> at) {
    const auto first = static_cast<std::uint32_t>(scene.vertices.size());
    const vec2 step = 0.05F / vec2(cells);
    for (std::uint32_t row = 0; row <= cells.y; ++row) {
        for (std::uint32_t column = 0; column <= cells.x; ++column) {
            const vec2 p = vec2(column, row) / vec2(cells);
            const float v = glm::clamp(p.y, step.y, 1 - step.y); // A pole has no normal of its own.
            const vec3 right = at(p.x + step.x, v) - at(p.x - step.x, v);
            const vec3 up = at(p.x, p.y + step.y) - at(p.x, p.y - step.y);
            const vec3 position = at(p.x, p.y);
            scene.vertices.push_back(
                {position, glm::normalize(glm::cross(right, up)), {position.x, position.z}});
            if (row == 0 || column == 0) continue;
            const std::uint32_t here = first + row * (cells.x + 1) + column;
            const std::uint32_t below = here - cells.x - 1;
            scene.indices.insert(scene.indices.end(), {below - 1, below, here, below - 1, here, here - 1});
        }
    }
}

/// The point at `profile`, a radius and a height, turned about y.
vec3 revolved(vec2 profile, float turns) {
    return {profile.x * std::sin(turn * turns), profile.y, profile.x * std::cos(turn * turns)};
}

/// Turns a profile, given from the bottom up, about the vertical through `foot`. Its corners stay sharp.
void add_lathed(Scene& scene, vec3 foot, List<vec2> profile, std::uint32_t sides) {
    for (std::size_t index = 1; index < profile.size(); ++index) {
        add_surface(scene, {sides, 1}, [&](float u, float v) {
            return foot + revolved(glm::mix(profile[index - 1], profile[index], v), u);
        });
    }
}

void add_ball(Scene& scene, vec3 centre, float radius, const Material& material) {
    add_surface(scene, {40, 20}, [&](float u, float v) {
        return centre + revolved(radius * vec2(std::sin(turn * v / 2), -std::cos(turn * v / 2)), u);
    });
    scene.end_mesh(scene.add_material(material));
}

/// Threads that wind both ways around a ring, over and under each other, with a light in the middle.
void add_woven_ring(Scene& scene) {
    constexpr float ring_radius = 0.205F;
    constexpr float braid_radius = 0.043F;
    constexpr float thread_radius = 0.0105F;
    constexpr float twists = 2;
    constexpr int threads_each_way = 6;
    constexpr vec3 centre(0, plinth_height + 0.028F + ring_radius + braid_radius + thread_radius, 0);
    const glm::mat3 facing = glm::rotate(glm::mat4(1), 0.12F, {0, 1, 0});
    const std::array metals{
        scene.add_material({.color = {1.0, 0.70, 0.28, 1}, .metallic = 1, .roughness = 0.26F}),
        scene.add_material({.color = {0.01, 0.17, 0.22, 1}, .roughness = 0.2F})};

    for (int thread = 0; thread < 2 * threads_each_way; ++thread) {
        const float way = thread % 2 == 0 ? 1 : -1;
        const float phase = turn * static_cast<float>(thread - thread % 2) / (2 * threads_each_way);
        const auto outward = [&](float along, float around) {
            const vec3 spoke(std::cos(turn * along), std::sin(turn * along), 0);
            return std::cos(around) * spoke + vec3(0, 0, std::sin(around));
        };
        const auto path = [&](float along) {
            const float winding = turn * twists * along;
            // A thread meets each opposite one twice a twist, and passes over and under them in turn.
            const float lift = way * std::cos(threads_each_way * winding);
            return ring_radius * outward(along, 0) +
                   (braid_radius + 0.8F * thread_radius * lift) * outward(along, way * winding + phase);
        };
        add_surface(scene, {10, 192}, [&](float u, float v) {
            const vec3 ahead = glm::normalize(path(v + 0.001F) - path(v - 0.001F));
            const vec3 side = glm::normalize(glm::cross(ahead, outward(v, way * turn * twists * v + phase)));
            const vec3 around = std::cos(turn * u) * side + std::sin(turn * u) * glm::cross(ahead, side);
            return centre + facing * (path(v) + thread_radius * around);
        });
        scene.end_mesh(metals[thread % 2]);
    }
    add_ball(scene, centre, 0.042F, {.color = {0, 0, 0, 1}, .emission = {36, 13, 3}});
}

/// The normals of a basket weave: two by two cells, whose strips lie across each other.
Picture basket_weave() {
    constexpr std::uint32_t side = 512;
    constexpr std::uint32_t cell = 16;
    Picture picture{{side, side}};
    for (std::uint32_t texel = 0; texel < side * side; ++texel) {
        const glm::uvec2 at(texel % side, texel / side);
        const vec2 inside = (vec2(at % cell) + 0.5F) / float{cell} * 2.0F - 1.0F;
        const vec2 bulge = (at.x / cell + at.y / cell) % 2 == 0 ? vec2(0.15, -0.5) : vec2(0.5, -0.15);
        const glm::vec4 color(glm::normalize(vec3(bulge * inside * glm::abs(inside), 1)) * 0.5F + 0.5F, 1);
        for (int channel = 0; channel < 4; ++channel)
            picture.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * color[channel])));
    }
    return picture;
}

void add_plinth(Scene& scene) {
    constexpr float top = plinth_height;
    add_lathed(scene, {},
               {{0.5, 0},
                {0.5, 0.018},
                {0.496, 0.022},
                {0.46, 0.022},
                {0.46, top - 0.004},
                {0.456, top},
                {0.42, top}},
               96);
    add_lathed(scene, {0, top, 0},
               {{0.1, 0}, {0.1, 0.01}, {0.096, 0.014}, {0.07, 0.014}, {0.06, 0.036}, {0, 0.036}}, 48);
    scene.end_mesh(scene.add_material({.color = {0.62, 0.58, 0.52, 1}, .roughness = 0.55F}));

    add_lathed(scene, {0, top, 0}, {{0.42, 0}, {0.417, 0.003}, {0.411, 0.003}, {0.408, 0}}, 96);
    scene.end_mesh(scene.add_material({.color = {0.95, 0.64, 0.3, 1}, .metallic = 1, .roughness = 0.3F}));

    scene.pictures.push_back(basket_weave());
    add_lathed(scene, {0, top, 0}, {{0.408, 0}, {0, 0}}, 96);
    scene.end_mesh(
        scene.add_material({.color = {0.2, 0.03, 0.025, 1}, .roughness = 0.55F, .normal_map = {0}}));
}

void add_balls(Scene& scene) {
    const auto place = [&](float turns, float distance, float radius, const Material& material) {
        const float floor = distance < 0.5F ? plinth_height : 0;
        add_ball(scene, revolved({distance, floor + radius}, turns), radius, material);
    };
    place(-0.11F, 0.30F, 0.07F, {.color = {0.95, 0.95, 0.97, 1}, .metallic = 1, .roughness = 0.04F});
    place(-0.01F, 0.29F, 0.03F, {.color = {0.85, 0.83, 0.78, 1}, .roughness = 0.25F});
    place(0.165F, 0.30F, 0.075F,
          {.color = {0.4, 0.75, 0.85, 0.12}, .metallic = 0.6F, .roughness = 0.05F, .alpha = Alpha::blend});
    place(0.065F, 0.34F, 0.04F, {.color = {0.95, 0.52, 0.36, 1}, .metallic = 1, .roughness = 0.35F});
    place(-0.17F, 0.63F, 0.06F, {.color = {0.02, 0.08, 0.35, 1}, .roughness = 0.1F});
    place(0.235F, 0.6F, 0.065F, {.color = {0.75, 0.36, 0.03, 1}, .roughness = 0.4F});
}

/// Spools of thread, in an arc behind the ring.
void add_spools(Scene& scene) {
    constexpr std::array<glm::vec4, 5> dyes{{{0.55, 0.05, 0.04, 1},
                                             {0.8, 0.4, 0.05, 1},
                                             {0.7, 0.66, 0.55, 1},
                                             {0.03, 0.3, 0.28, 1},
                                             {0.04, 0.09, 0.33, 1}}};
    constexpr std::array places{-0.245F, -0.3F, 0.46F, 0.405F, 0.35F};
    constexpr std::array heights{0.17F, 0.26F, 0.31F, 0.24F, 0.17F};
    constexpr float rim = 0.016F;
    const std::uint32_t wood = scene.add_material({.color = {0.42, 0.24, 0.11, 1}, .roughness = 0.45F});

    for (std::size_t spool = 0; spool < dyes.size(); ++spool) {
        const vec3 foot = revolved({0.64, 0}, places[spool]);
        const float height = heights[spool];
        for (const float y : {0.0F, rim + height}) {
            add_lathed(scene, foot + vec3(0, y, 0),
                       {{0.01, 0},
                        {0.072, 0},
                        {0.076, 0.004},
                        {0.076, rim - 0.004},
                        {0.072, rim},
                        {0.014, rim},
                        {0.01, 0}},
                       36);
        }
        scene.end_mesh(wood);

        const auto windings = static_cast<std::uint32_t>(height / 0.011F);
        add_surface(scene, {28, 4 * windings}, [&](float u, float v) {
            const float ridge = 0.002F * std::cos(turn * v * static_cast<float>(windings));
            return foot + revolved({0.052F + 0.008F * std::sin(turn * v / 2) - ridge, rim + height * v}, u);
        });
        scene.end_mesh(scene.add_material({.color = dyes[spool], .roughness = 0.55F}));
    }
}

} // namespace

Scene built_in_scene() {
    Scene scene;
    add_plinth(scene);
    add_woven_ring(scene);
    add_balls(scene);
    add_spools(scene);
    return scene;
}

void add_ground(Scene& scene) {
    // Rings that shrink towards the middle, because depth is imprecise across a huge triangle.
    std::array<vec2, 9> rings{};
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring)
        rings[ring].x = static_cast<float>(16384 >> (2 * ring));
    // Just below zero, so that a flat model lies on it and not in it.
    add_lathed(scene, {0, -0.001, 0}, rings, 12);
    scene.end_mesh(scene.add_material({.color = {0.125, 0.145, 0.17, 1}, .roughness = 0.85F}));
    scene.meshes.back().is_ground = true;
}

} // namespace weft::app
