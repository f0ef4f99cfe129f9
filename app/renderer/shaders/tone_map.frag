// From light to display colours: bloom, exposure, a film curve and dither.
#version 460
#include "common.glsl"

WEFT_ROOT(ToneMapRoot)
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_color;

// An S-curve on each channel. The channels bleed into each other before it, so that very bright colours
// turn white as on film, and are drawn apart again after it.
vec3 film(vec3 light) {
    const float contrast = 1.5, half_white = 0.46, bleed = 0.12;
    vec3 curved = pow(mix(light, vec3(luminance(light)), bleed) / half_white + 1e-9, vec3(contrast));
    vec3 color = curved / (curved + 1.0);
    return clamp(mix(color, vec3(luminance(color)), -bleed), 0.0, 1.0);
}

vec3 to_srgb(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }
vec3 from_srgb(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }

void main() {
    vec3 light = tex_fetch(root.light, ivec2(gl_FragCoord.xy)).rgb;
    if (root.bloom_share > 0.0) light = mix(light, tex_lod(root.bloom, uv, 0.0).rgb, root.bloom_share);
    if (is_bound(root.exposure)) light *= root.exposure.at[0];
    float vignette = 1.0 - 0.8 * dot(uv - 0.5, uv - 0.5);

    vec3 encoded = to_srgb(film(light * vignette)) + (noise(gl_FragCoord.xy, 0) - 0.5) / 255.0;
    out_color = vec4(root.target_is_srgb != 0 ? from_srgb(encoded) : encoded, 1);
}
