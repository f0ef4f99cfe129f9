#version 460
#extension GL_EXT_multiview : require
#include "roots.h"
WEFT_ROOT(QuadRoot)

#include "quad.glsl"

layout(location = 0) flat out vec4 color;

void main() {
    gl_Position = quad_corner(root, gl_VertexIndex);
    color = root.color * (gl_ViewIndex + 1);
}
