#version 460
#include "roots.h"
WEFT_ROOT(AddRoot)

void main() {
    root.values.at[gl_GlobalInvocationID.x] += root.amount;
}
