// Lays the average of the transparent layers over the solid scene.
#version 460
#include "common.glsl"

WEFT_ROOT(CompositeRoot)
layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float coverage = 1.0 - exp2(-tex_fetch(root.thickness, pixel).r);
    if (coverage < 1e-4) discard;
    vec4 layers = min(tex_fetch(root.layers, pixel), 6e4);
    out_color = vec4(min(layers.rgb / max(layers.a, 1e-5) * coverage, 6e4), coverage);
}
