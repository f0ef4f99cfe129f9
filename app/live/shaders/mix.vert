#version 460
#include "mix.glsl"

layout(location = 0) flat out uint state;

// Covers the target, and reads a little of each input.
void main() {
    state = read_inputs(root.seed, root.seed % 16, 1u << 30);
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
}
