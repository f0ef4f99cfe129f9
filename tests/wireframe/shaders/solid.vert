#version 460
#include "solid.h"
WEFT_ROOT(SolidRoot)

void main() {
    gl_Position = root.world_to_clip * vec4(root.positions.at[gl_VertexIndex], 1.0);
}
