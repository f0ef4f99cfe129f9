#version 460
#include "roots.h"
WEFT_ROOT(BlurRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 blurred;

void main() {
    vec2 stride = root.stride / tex_size(root.source);
    blurred = vec4(0);
    for (int i = -2; i <= 2; ++i) blurred += tex_sample(root.source, uv + i * stride) * (3 - abs(i)) / 9;
}
