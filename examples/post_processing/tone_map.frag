#version 460
#include "roots.h"
WEFT_ROOT(ToneRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
    vec3 light = tex_sample(root.scene, uv).rgb;
    if (has_image(root.glow)) light += tex_sample(root.glow, uv).rgb;
    pixel = vec4(1 - exp(-light * root.exposure), 1);
}
