#version 460
#include "roots.h"
#include <weft/srgb.glsl>
WEFT_ROOT(TextRoot)

layout(location = 0) flat in vec4 color;
layout(location = 1) flat in ivec2 pixel_to_texel;
layout(location = 2) flat in uint page;
layout(location = 0) out vec4 target;

// A UNORM target blends encoded values. This is the coverage that gives edges the weight of linear
// blending: exactly for white on black and black on white, and nearly for other contrasts.
float encoded_coverage(float coverage, vec3 encoded) {
    vec2 on_dark_and_light = srgb_encode(vec3(coverage, 1.0 - coverage, 0.0)).xy;
    float lightness = dot(encoded, vec3(0.2126, 0.7152, 0.0722));
    return mix(1.0 - on_dark_and_light.y, on_dark_and_light.x, smoothstep(0.0, 0.5, lightness));
}

void main() {
    Sheet sheet = root.pages.at[page];
    float coverage = tex_fetch(sheet.coverage, ivec2(gl_FragCoord.xy) + pixel_to_texel).r;
    target = color;
    if (root.encode_srgb != 0) {
        target.rgb = srgb_encode(color.rgb);
        coverage = encoded_coverage(coverage, target.rgb);
    }
    target.a *= coverage;
}
