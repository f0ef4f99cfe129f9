#version 460
#include "roots.h"
WEFT_ROOT(TileRoot)

layout(location = 0) flat out vec4 color;

void main() {
    TileRoot tile = roots[gl_DrawID];
    gl_Position = vec4(tile.vertices.at[gl_VertexIndex] * tile.scale + tile.offset, 0, 1);
    color = tile.color;
}
