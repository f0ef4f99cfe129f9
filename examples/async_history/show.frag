#version 460
#include "roots.h"
WEFT_ROOT(ShowRoot)

layout(location = 0) out vec4 pixel;

void main() {
    float heat = tex_fetch(root.heat, ivec2(gl_FragCoord.xy)).r;
    pixel = vec4(heat, heat * heat, 0, 1);
}
