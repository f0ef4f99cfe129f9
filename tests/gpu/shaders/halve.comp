#version 460
#include "roots.h"
WEFT_ROOT(HalveRoot)

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i) sum += tex_fetch(root.from, texel * 2 + ivec2(i & 1, i >> 1));
    img_store(root.to, texel, sum / 4);
}
