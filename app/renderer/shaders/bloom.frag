// One step down or up the bloom chain: four bilinear samples around the pixel.
#version 460
#include "common.glsl"

WEFT_ROOT(BloomRoot)
layout(constant_id = 0) const float reach = 1.0; // In texels of the source.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_light;

// On the way up, the share that the wider blur takes of each mip.
const float scatter = 0.65;

void main() {
    vec2 offset = reach / vec2(tex_size(root.source));
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; ++i) sum += tex_lod(root.source, uv + offset * (vec2(i & 1, i >> 1) * 2.0 - 1.0), 0.0).rgb;
    out_light = vec4(0.25 * sum, scatter);
}
