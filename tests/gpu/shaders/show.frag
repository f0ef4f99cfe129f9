#version 460
#include "roots.h"
WEFT_ROOT(ShowRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 target;

void main() {
    target = tex_lod(root.from, uv, 0) * root.scale;
}
