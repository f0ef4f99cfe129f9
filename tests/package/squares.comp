#version 460
#include "squares.h"
WEFT_ROOT(SquaresRoot)

void main() {
    const uint index = gl_GlobalInvocationID.x;
    root.squares.at[index] = index * index;
}
