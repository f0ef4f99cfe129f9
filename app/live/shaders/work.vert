#version 460

// 2 covers the target.
layout(constant_id = 0) const float triangle_size = 2;

void main() {
    const vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * triangle_size;
    gl_Position = vec4(corner * 2 - 1, 0, 1);
}
