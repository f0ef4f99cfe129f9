#version 460
#include "work.h"
WEFT_ROOT(WorkRoot)
#include "work.glsl"

layout(location = 0) out vec4 colors[8];

void main() {
    const vec4 color = work(min(uvec2(gl_FragCoord.xy), root.size - 1));
    for (int slot = 0; slot < 8; ++slot) colors[slot] = color;
}
