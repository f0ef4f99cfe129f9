#version 460
#include "mix_base.glsl"

layout(location = 0) flat out uint state;

// A point for each vertex and instance, so that indices and indirect arguments show in the result.
void main() {
    state = blend(blend(root.seed, gl_VertexIndex), gl_InstanceIndex);
    const uvec2 size = uvec2(root.width, root.height);
    const vec2 centre = vec2(uvec2(state & 0xFFFF, state >> 16) % size) + 0.5;
    gl_Position = vec4(centre / vec2(size) * 2 - 1, to_depth(state), 1);
    gl_PointSize = 1;
}
