#version 460
#include "roots.h"
WEFT_ROOT(PaintRoot)

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, img_size(root.to)))) img_store(root.to, texel, root.color);
}
