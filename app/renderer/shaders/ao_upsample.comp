// Back to full resolution, from those of the four nearest texels that lie on the pixel's own surface.
#version 460
#include "common.glsl"

WEFT_ROOT(UpsampleRoot)
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, img_size(root.target)))) return;

    vec2 corner = vec2(pixel / 2 + 1) / vec2(tex_size(root.source));
    vec2 far_share = 0.25 + 0.5 * vec2(pixel & 1), near_share = 1.0 - far_share;
    vec4 bilinear = vec4(near_share.x, far_share.xx, near_share.x) * vec4(far_share.yy, near_share.yy);
    float own = view_distance(root.view, tex_fetch(root.depth, pixel).r);
    vec4 weights = bilinear * same_surface(tex_gather(root.distances, corner), own);
    img_store(root.target, pixel, vec4(dot(weights, tex_gather(root.source, corner)) / dot(weights, vec4(1))));
}
