// Halves a depth image and keeps the farthest value. The last row and column also take what an odd size
// leaves over.
#version 460
#include "common.glsl"

WEFT_ROOT(DepthPyramidRoot)
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = img_size(root.target);
    if (any(greaterThanEqual(texel, size))) return;

    ivec2 last = mix(2 * texel + 1, tex_size(root.source) - 1, equal(texel, size - 1));
    float farthest = 1.0;
    for (int y = 2 * texel.y; y <= last.y; ++y)
        for (int x = 2 * texel.x; x <= last.x; ++x) farthest = min(farthest, tex_fetch(root.source, ivec2(x, y)).r);
    img_store(root.target, texel, vec4(farthest));
}
