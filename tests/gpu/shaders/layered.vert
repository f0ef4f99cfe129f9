#version 460
#extension GL_ARB_shader_viewport_layer_array : require
#include "roots.h"
WEFT_ROOT(QuadRoot)

#include "quad.glsl"

layout(location = 0) flat out vec4 color;

void main() {
    gl_Position = quad_corner(root, gl_VertexIndex);
    gl_Layer = gl_InstanceIndex;
    color = root.color * (gl_InstanceIndex + 1);
}
