#version 460
#include "roots.h"
WEFT_ROOT(EmitRoot)

void main() {
    uint item = gl_GlobalInvocationID.x;
    if (root.visible.at[item] == 0) return;
    uint slot = atomicAdd(root.count.at[0], 1);
    vec2 edges = vec2(item, item + 1) / float(root.width) * 2 - 1;
    root.draws.at[slot] = IndexedDrawArguments(6, 1, 0, 0, 0);
    root.quads.at[slot] = QuadRoot(vec4(edges.x, -1, edges.y, 1), vec4(item + 1), root.tint, 0.5);
}
