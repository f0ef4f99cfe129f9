// Meters the picture on a grid, the middle counting most, and moves the exposure towards what suits it.
#version 460
#include "common.glsl"

WEFT_ROOT(ExposureRoot)
layout(local_size_x = 64) in;

const float middle_grey = 0.16;
const float adaptation = 0.6; // Below 1, so that a dark scene still looks darker than a bright one.

shared vec2 rows[gl_WorkGroupSize.x]; // The weighted sum of log luminance, and the sum of the weights.

void main() {
    const uint grid = gl_WorkGroupSize.x;
    uint row = gl_LocalInvocationID.x;
    vec2 sum = vec2(0);
    for (uint column = 0; column < grid; ++column) {
        vec2 uv = (vec2(column, row) + 0.5) / float(grid);
        float weight = exp(-8.0 * dot(uv - 0.5, uv - 0.5));
        sum += weight * vec2(log2(luminance(tex_lod(root.light, uv, 0.0).rgb) + 0.01), 1);
    }
    rows[row] = sum;
    barrier();
    if (row != 0) return;

    for (uint other = 1; other < grid; ++other) sum += rows[other];
    float metered = exp2(adaptation * (log2(middle_grey) - sum.x / sum.y));
    root.exposure.at[0] = mix(root.previous.at[0], metered, root.rate);
}
