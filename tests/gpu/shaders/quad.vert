#version 460
#include "roots.h"
WEFT_ROOT(QuadRoot)

#include "quad.glsl"

layout(location = 0) flat out vec4 color;

void main() {
    QuadRoot quad = roots[gl_DrawID];
    gl_Position = quad_corner(quad, gl_VertexIndex);
    gl_PointSize = 1;
    color = quad_color(quad);
}
