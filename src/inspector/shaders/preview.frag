#version 460
#include "preview_root.h"
#include "srgb.glsl"
WEFT_ROOT(PreviewRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 fetch(ivec3 at) {
    switch (root.source) {
    case 0: return tex_fetch(root.real_2d, at.xy);
    case 1: return vec4(tex_fetch(root.unsigned_2d, at.xy));
    case 2: return vec4(tex_fetch(root.signed_2d, at.xy));
    case 3: return tex_fetch(root.real_3d, at);
    case 4: return vec4(tex_fetch(root.unsigned_3d, at));
    case 5: return vec4(tex_fetch(root.signed_3d, at));
    default: return tex_fetch(root.multisampled, at.xy, at.z);
    }
}

void main() {
    vec4 texel = fetch(ivec3(uv * vec2(root.size), root.slice));
    vec3 value = root.channel < 0 ? texel.rgb : vec3(texel[root.channel]);
    vec3 shade = (value - root.range.x) / (root.range.y - root.range.x);
    color = vec4(root.is_linear != 0 ? to_encoded(shade) : shade, 1);
    if (any(isnan(value)) || any(isinf(value))) color = vec4(1, 0, 1, 1);
}
