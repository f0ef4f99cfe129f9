#version 460
#include "roots.h"
WEFT_ROOT(MeshRoot)

void main() {
    vec4 position = pull(root.positions, gl_VertexIndex);
    gl_Position = root.transform * position;
}
