#version 460
#include "roots.h"
WEFT_ROOT(MixRoot)

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint sum = 0;
    if (is_bound(root.a)) sum += root.a.at[i] * 3;
    if (is_bound(root.b)) sum += root.b.at[i];
    root.to.at[i] = sum;
}
