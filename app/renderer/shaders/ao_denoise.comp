// Averages four by four texels, but not across edges.
#version 460
#include "common.glsl"

WEFT_ROOT(DenoiseRoot)
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = img_size(root.target);
    if (any(greaterThanEqual(texel, size))) return;

    float own = tex_fetch(root.distances, texel).r;
    vec2 sum = vec2(0);
    for (int quad = 0; quad < 4; ++quad) {
        vec2 corner = vec2(texel + ivec2(quad & 1, quad >> 1) * 2 - 1) / vec2(size);
        vec4 weights = same_surface(tex_gather(root.distances, corner), own);
        sum += vec2(dot(weights, tex_gather(root.source, corner)), dot(weights, vec4(1)));
    }
    img_store(root.target, texel, vec4(sum.x / sum.y));
}
