#version 460
#include "roots.h"
WEFT_ROOT(RelayRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// As little arithmetic as can be, so that the time is the memory's.
void main() {
    color = tex_lod(root.color, uv, 0) * 0.5 + tex_lod(root.depth, uv, 0).r * vec4(uv, 0, 1);
}
