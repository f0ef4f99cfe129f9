#version 460
#include "roots.h"
WEFT_ROOT(DiffuseRoot)

layout(local_size_x = 8, local_size_y = 8) in;

float heat(ivec2 texel) {
    return tex_fetch(root.previous, clamp(texel, ivec2(0), tex_size(root.previous) - 1)).r;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = img_size(root.current);
    if (any(greaterThanEqual(texel, size))) return;

    const ivec2 x = ivec2(1, 0), y = ivec2(0, 1);
    float around = heat(texel - x) + heat(texel + x) + heat(texel - y) + heat(texel + y);
    float added = texel == size / 2 ? root.added_heat : 0;
    img_store(root.current, texel, vec4(heat(texel) / 2 + around / 8 + added));
}
