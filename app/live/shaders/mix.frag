#version 460
#include "mix.glsl"

layout(location = 0) flat in uint from_vertices;
layout(location = 0) out vec4 colors[8];

void main() {
    const uvec2 pixel = uvec2(gl_FragCoord.xy);
    const uint state = mix_share(from_vertices, pixel.y * root.width + pixel.x, root.width * root.height);
    if (root.leaves_gaps != 0 && state >> 31 != 0) discard;
    for (uint slot = 0; slot < 8; ++slot) colors[slot] = unpackUnorm4x8(blend(state, slot));
    gl_FragDepth = to_depth(blend(state, 8));
}
