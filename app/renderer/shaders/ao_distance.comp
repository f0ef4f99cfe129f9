// Distances along the view axis at half resolution: those of the top left pixel of each four.
#version 460
#include "common.glsl"

WEFT_ROOT(DistanceRoot)
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, img_size(root.distances)))) return;
    img_store(root.distances, texel, vec4(view_distance(root.view, tex_fetch(root.depth, 2 * texel).r)));
}
