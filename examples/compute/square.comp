#version 460
#include "roots.h"
WEFT_ROOT(SquareRoot)

layout(local_size_x = 64) in;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < root.count) root.squares.at[i] = root.numbers.at[i] * root.numbers.at[i];
}
