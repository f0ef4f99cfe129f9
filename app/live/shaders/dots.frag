#version 460
#include "mix_base.glsl"

layout(location = 0) flat in uint state;
layout(location = 0) out vec4 colors[8];

void main() {
    testify(state);
    for (uint slot = 0; slot < 8; ++slot) colors[slot] = unpackUnorm4x8(state);
}
