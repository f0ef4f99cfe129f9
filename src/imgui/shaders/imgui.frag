#version 460
#include "imgui_roots.h"
#include "srgb.glsl"
WEFT_ROOT(DrawRoot)

layout(location = 0) in vec4 tint;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

// ImGui's styles and glyphs are made for blending encoded values. Where light is blended instead, this alpha
// gives the same result for white over black and for black over white, so text keeps its weight.
float alpha_for_light(vec4 encoded) {
    vec4 curve = to_linear(vec4(encoded.a, 1 - encoded.a, 0, 0));
    return mix(1 - curve.y, curve.x, dot(encoded.rgb, vec3(0.2126, 0.7152, 0.0722)));
}

void main() {
    uint flags = root.flags;
    vec4 texel = tex_sample(root.image, uv);
    if ((flags & texture_is_alpha) != 0) texel = vec4(1, 1, 1, texel.r);
    if ((flags & texture_is_linear) != 0) texel.rgb = to_encoded(texel.rgb);
    color = clamp(tint * texel, 0.0, 1.0);
    if ((flags & target_is_linear) != 0) color = vec4(to_linear(color).rgb, alpha_for_light(color));
}
