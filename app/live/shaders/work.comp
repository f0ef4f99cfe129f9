#version 460
#include "work.h"
WEFT_ROOT(WorkRoot)
#include "work.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    if (all(lessThan(gl_GlobalInvocationID.xy, root.size))) work(gl_GlobalInvocationID.xy);
}
