#version 460
#include "roots.h"
WEFT_ROOT(SkyRoot)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = mix(root.top, root.bottom, uv.y);
}
