#version 460
#include "roots.h"
WEFT_ROOT(RampRoot)

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint scale = 1;

void main() {
    root.to.at[gl_GlobalInvocationID.x] = (root.first + gl_GlobalInvocationID.x * root.step) * scale;
}
