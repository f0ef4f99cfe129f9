#version 460
#include "imgui_roots.h"
WEFT_ROOT(DrawRoot)

layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 uv;

void main() {
    Vertex vertex = root.vertices.at[gl_VertexIndex];
    tint = unpackUnorm4x8(vertex.color);
    uv = vertex.uv;
    gl_Position = vec4(vertex.position * root.scale + root.shift, 0, 1);
}
