#include <weft/wireframe.hpp>

namespace weft {
namespace {

glsl::vec3 project(const glsl::mat4& matrix, const glsl::vec3& point) {
    const auto row = [&](std::size_t index) {
        return matrix[index] * point[0] + matrix[4 + index] * point[1] + matrix[8 + index] * point[2] +
               matrix[12 + index];
    };
    const float w = row(3);
    return {row(0) / w, row(1) / w, row(2) / w};
}

} // namespace

void DebugLines::line(const glsl::vec3& from, const glsl::vec3& to, const Color& color) {
    lines_.push_back({from, to, {color.r, color.g, color.b, color.a}});
}

void DebugLines::box(const glsl::vec3& low, const glsl::vec3& high, const Color& color,
                     const glsl::mat4& transform) {
    // A corner's number has one bit for each axis.
    const auto corner = [&](unsigned bits) {
        const auto along = [&](unsigned axis) { return (bits >> axis & 1) != 0 ? high[axis] : low[axis]; };
        return project(transform, {along(0), along(1), along(2)});
    };
    for (unsigned from = 0; from < 8; ++from)
        for (const unsigned axis : {1U, 2U, 4U})
            if ((from & axis) == 0) line(corner(from), corner(from | axis), color);
}

} // namespace weft
