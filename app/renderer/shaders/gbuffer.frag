#version 460
#include "material.glsl"

WEFT_ROOT(DrawRoot)
// Only the variant that can discard gives up the early depth test.
layout(constant_id = 0) const bool test_alpha = false;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec4 out_emission;

void main() {
    Surface surface = evaluate(roots[draw_index].material);
    if (test_alpha) {
        if (surface.alpha < roots[draw_index].material.alpha_cutoff) discard;
    }
    out_color = vec4(surface.color, surface.occlusion);
    out_surface = vec4(pack_normal(surface.normal), surface.roughness, surface.metallic);
    out_emission = vec4(surface.emission, 0);
}
