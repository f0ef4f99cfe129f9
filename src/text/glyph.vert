#version 460
#include "roots.h"
WEFT_ROOT(TextRoot)

layout(location = 0) flat out vec4 color;
layout(location = 1) flat out ivec2 pixel_to_texel;
layout(location = 2) flat out uint page;

ivec2 unpack(uint pair) {
    return ivec2(pair & 0xFFFF, pair >> 16);
}

void main() {
    const ivec2 corners[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    Quad quad = root.quads.at[gl_VertexIndex / 6];
    vec2 pixel = quad.position + corners[gl_VertexIndex % 6] * unpack(quad.size);
    gl_Position = vec4(pixel / root.target_size * 2.0 - 1.0, 0.0, 1.0);
    color = root.colors.at[root.first_label + (quad.page_and_label >> page_bits)];
    pixel_to_texel = unpack(quad.texel) - quad.position;
    page = quad.page_and_label % (1 << page_bits);
}
