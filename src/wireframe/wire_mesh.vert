#version 460
// Six vertices make the three edges of a triangle, as a line list: no polygon mode is needed.
#include "wire.glsl"
WEFT_ROOT(MeshRoot)

uint word_at(uint byte) {
    uint shift = byte % 4 * 8;
    uint low = root.positions.at[byte / 4];
    return shift == 0 ? low : low >> shift | root.positions.at[byte / 4 + 1] << (32 - shift);
}

uint index_at(uint place) {
    if (root.index_bytes == 0) return place;
    if (root.index_bytes == 4) return root.indices.at[place];
    return root.indices.at[place / 2] >> (place % 2 * 16) & 0xFFFF;
}

vec4 clip_position(uint vertex) {
    uint byte = root.offset + vertex * root.stride;
    uvec3 bits = uvec3(word_at(byte), word_at(byte + 4), word_at(byte + 8));
    vec4 position = root.transform * vec4(uintBitsToFloat(bits), 1.0);
    if (is_bound(root.instances)) position = WEFT_READ(mat4)(root.instances).at[gl_InstanceIndex] * position;
    return root.view.world_to_clip * position;
}

// How much the triangle's depth changes across a line. Solves z = dot(plane, xyw), which also holds for
// corners behind the eye.
float depth_across_line(vec4 a, vec4 b, vec4 c) {
    vec4 ab = b - a;
    vec4 ac = c - a;
    vec3 normal = cross(ab.xyw, ac.xyw);
    vec3 plane = a.z * normal + ab.z * cross(ac.xyw, a.xyw) + ac.z * cross(a.xyw, ab.xyw);
    float change = dot(abs(plane.xy), root.view.reach) / max(abs(dot(a.xyw, normal)), 1e-30);

    // Seen edge on, the slope has no bound, and would lift hidden lines into view.
    vec3 depths = vec3(a.z / a.w, b.z / b.w, c.z / c.w);
    vec3 spans = abs(depths - depths.yzx);
    return min(change, min(a.w, min(b.w, c.w)) > 0.0 ? max(spans.x, max(spans.y, spans.z)) : 1.0);
}

void main() {
    uint first = root.first + uint(gl_VertexIndex) / 6 * 3;
    uvec3 vertices = uvec3(index_at(first), index_at(first + 1), index_at(first + 2)) + uint(root.base_vertex);
    if (any(greaterThanEqual(vertices, uvec3(root.vertex_count)))) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        color = vec4(0.0);
        return;
    }
    vec4 corners[3] = {clip_position(vertices.x), clip_position(vertices.y), clip_position(vertices.z)};

    // Both triangles at an edge draw it in the same direction, and so hit the same pixels.
    uint from = uint(gl_VertexIndex) % 6 / 2;
    uint to = (from + 1) % 3;
    uint corner = (vertices[from] < vertices[to]) == (gl_VertexIndex % 2 == 0) ? from : to;
    emit(root.view, corners[corner], root.color, 1.0, depth_across_line(corners[0], corners[1], corners[2]));
}
