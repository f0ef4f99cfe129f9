// The metallic-roughness model of glTF, lit by the sun and the sky.
#include "sunlight.glsl"
#include "surface.glsl"

const float max_light = 500.0; // Far below what half floats hold, even when many layers add up.

// Kept apart because transparency dims only the first.
struct Reflection {
    vec3 diffuse;
    vec3 specular;
};

// GGX with height-correlated Smith masking, without the Fresnel term.
float microfacets(float roughness, float n_h, float n_v, float n_l) {
    float alpha = roughness * roughness;
    float spread = alpha / (1.0 + n_h * n_h * (alpha * alpha - 1.0));
    return spread * spread / pi * 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
}

// The share of an even sky that is mirrored; Karis's fit to the split-sum integral.
vec3 mirrored_share(vec3 f0, float roughness, float n_v) {
    vec4 fit = roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y;
    return max(f0 * (fit.z - 1.04 * grazing) + fit.w + 1.04 * grazing, 0.0);
}

Reflection reflect_light(Surface surface, vec3 position, View view, Lights lights) {
    vec3 n = surface.normal, v = normalize(view.eye - position), l = lights.sun.direction;
    float n_v = clamp(dot(n, v), 1e-3, 1.0), n_l = saturate(dot(n, l));
    vec3 f0 = mix(vec3(0.04), surface.color, surface.metallic);
    vec3 mirrored = mirrored_share(f0, surface.roughness, n_v);
    vec3 albedo = surface.color * (1.0 - surface.metallic) * (1.0 - mirrored);

    // Light that is blocked partly comes back, the more the brighter the surface is.
    vec3 open = surface.occlusion / (1.0 - 0.6 * surface.color * (1.0 - surface.occlusion));
    Reflection light;
    light.diffuse = albedo * open * tex_lod(lights.sky, n, float(sky_mips - 1)).rgb;
    light.specular = mirrored * open * tex_lod(lights.sky, reflect(-v, n), surface.roughness * float(sky_mips - 1)).rgb;
    if (n_l == 0.0) return light;

    vec2 random = vec2(noise(gl_FragCoord.xy, view.noise_seed), other_noise(gl_FragCoord.xy, view.noise_seed));
    float depth = -(view.world_to_view * (position - view.eye)).z;
    vec3 sun = lights.sun.color * n_l * sunlight(lights.shadows, position, n, depth, random);
    vec3 h = normalize(v + l);
    vec3 fresnel = mix(f0, vec3(1), pow(1.0 - min(abs(dot(v, h)), 0.999), 5.0));
    light.diffuse += albedo * sun;
    light.specular += min(pi * sun * fresnel * microfacets(max(surface.roughness, 0.12), saturate(dot(n, h)), n_v, n_l), max_light);
    return light;
}

// How much of a point is lost in the haze, which is complete at the far plane.
float haze(View view, vec3 position) {
    float x = saturate((distance(position, view.eye) / view.far_distance - 0.12) / 0.88);
    return 1.0 - pow(1.0 - x * x * (3.0 - 2.0 * x) + 1e-6, 3.0);
}

// The haze has the colour of the horizon, so the ground fades into the sky.
vec3 background(Lights lights, vec3 direction) {
    return tex_lod(lights.sky, vec3(direction.x, max(direction.y, 0.0) + 1e-4, direction.z), 0.0).rgb;
}
