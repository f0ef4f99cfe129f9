// Sums transparent layers, the nearer with more weight, so that they need no sorting (McGuire and Bavoil,
// "Weighted Blended Order-Independent Transparency").
#version 460
#include "material.glsl"
#include "shading.glsl"

WEFT_ROOT(TransparentRoot)
layout(location = 0) out vec4 out_layers;
layout(location = 1) out vec4 out_thickness;

void main() {
    Surface surface = evaluate(root.draws.at[draw_index].material);
    if (surface.alpha >= solid_alpha || surface.alpha < 0.004) discard;
    Reflection reflection = reflect_light(surface, position, root.view, root.lights);

    // Glass mirrors however clear it is, and at a grazing angle it hides what is behind. Faint texels are
    // more likely the edge of a decal.
    float glassy = smoothstep(0.0, 0.1, surface.alpha) * (1.0 - surface.roughness) * (1.0 - surface.metallic);
    float grazing = pow(1.0 - min(abs(dot(surface.normal, normalize(root.view.eye - position))), 0.999), 4.0);
    vec4 layer = vec4(reflection.diffuse + surface.emission, 1) * surface.alpha;
    layer += vec4(reflection.specular * mix(surface.alpha, 1.0, glassy), glassy * grazing * (1.0 - surface.alpha));
    layer = min(layer, max_light) * (1.0 - haze(root.view, position));

    float nearness = 0.08 * root.view.far_distance / distance(position, root.view.eye);
    out_layers = layer * clamp(pow(nearness, 8.0), 0.01, 8.0);
    out_thickness = vec4(-log2(1.0 - min(layer.a, 0.999))); // Transmittances multiply, so these add.
}
