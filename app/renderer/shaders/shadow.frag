// Casters with holes. Blended ones are dithered, which the shadow filter turns into a lighter shadow.
#version 460
#include "material.glsl"

WEFT_ROOT(DrawRoot)

void main() {
    DrawRoot draw = roots[draw_index];
    float cutoff = draw.material.blended != 0 ? other_noise(gl_FragCoord.xy, draw.noise_seed) : draw.material.alpha_cutoff;
    if (base_color(draw.material).a < cutoff) discard;
}
