#version 460
#include "roots.h"
WEFT_ROOT(PullRoot)

void main() {
    uint i = gl_GlobalInvocationID.x;
    root.to.at[i] = pull(root.vertices, pull_index(root.indices, i, root.base_vertex));
}
