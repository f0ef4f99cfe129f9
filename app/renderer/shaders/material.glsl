// Evaluates a glTF material at a fragment. It takes derivatives, so discard only afterwards.
#include "common.glsl"
#include "surface.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) flat in uint draw_index;

vec3 unit_or(vec3 v, vec3 fallback) {
    float scale = largest(abs(v));
    return scale > 1e-30 ? normalize(v / scale) : fallback;
}

// The footprint of a pixel is narrowed, because the jittered frames are averaged anyway.
vec4 sample_map(WEFT_READ(texture2D) map) { return tex_grad(map, uv, 0.6 * dFdx(uv), 0.6 * dFdy(uv)); }

vec4 base_color(Material material) {
    vec4 color = tint;
    if ((material.maps & has_color_map) != 0) color *= sample_map(material.color_map);
    if ((material.maps & has_opacity_map) != 0) {
        vec4 opacity = sample_map(material.opacity_map); // Grey, or white with alpha.
        color.a *= opacity.r * opacity.a;
    }
    return color;
}

// The tangent frame comes from derivatives (Schüler, "Normal Mapping without Precomputed Tangents"), so it
// is right for mirrored meshes and mirrored UVs alike.
vec3 shading_normal(Material material) {
    vec3 right = dFdx(position), down = dFdy(position);
    vec3 facing = unit_or(cross(down, right), vec3(0, 1, 0));
    vec3 n = unit_or(normal, facing);
    if (!gl_FrontFacing && dot(n, facing) < 0.0 || dot(n, facing) < -0.5) n = -n;
    if ((material.maps & has_normal_map) == 0) return n;

    vec3 across = cross(n, down), along = cross(right, n);
    vec3 tangent = unit_or(across * dFdx(uv.x) + along * dFdy(uv.x), vec3(0));
    vec3 bitangent = -unit_or(across * dFdx(uv.y) + along * dFdy(uv.y), vec3(0));
    vec3 bump = sample_map(material.normal_map).xyz * 2.0 - 1.0;
    return unit_or(material.normal_scale * (bump.x * tangent + bump.y * bitangent) + bump.z * n, n);
}

// Widens highlights that would be smaller than a pixel (Tokuyoshi and Kaplanyan, 2019).
float filtered_roughness(float roughness, vec3 n) {
    float variance = 0.15 * (dot(dFdx(n), dFdx(n)) + dot(dFdy(n), dFdy(n)));
    return sqrt(sqrt(saturate(pow(max(roughness, 0.06), 4.0) + min(variance, 0.1))));
}

Surface evaluate(Material material) {
    vec4 color = clamp(base_color(material), 0.0, 1.0);
    Surface surface = Surface(color.rgb, color.a, shading_normal(material), material.roughness, material.metallic,
                              1.0, material.emission);
    if ((material.maps & has_metal_rough_map) != 0) {
        vec4 texel = sample_map(material.metal_rough_map);
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if ((material.maps & has_occlusion_map) != 0)
        surface.occlusion = mix(1.0, sample_map(material.occlusion_map).r, material.occlusion_strength);
    if ((material.maps & has_emission_map) != 0) surface.emission *= sample_map(material.emission_map).rgb;
    // Meshes with an alpha test share one pipeline, which culls no faces.
    if (!gl_FrontFacing && material.double_sided == 0) surface.alpha = -1.0;
    surface.roughness = filtered_roughness(surface.roughness, surface.normal);
    return surface;
}
