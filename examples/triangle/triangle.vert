#version 460
#include "root.h"
WEFT_ROOT(Root)

layout(location = 0) out vec3 color;

void main() {
    float angle = root.angle + radians(120.0) * gl_VertexIndex;
    gl_Position = vec4(0.8 * sin(angle) / root.aspect, -0.8 * cos(angle), 0, 1);
    color = mat3(1)[gl_VertexIndex];
}
