// Cascaded shadows that are sharp where the caster is near and soft where it is far (Fernando,
// "Percentage-Closer Soft Shadows"). Few samples do, because every frame takes others.
#include "common.glsl"

const float sun_radius = 0.035; // In radians. Far more than the real sun's, for gentler shadows.
const int search_samples = 5;
const int filter_samples = 6;

// Point `index` of `count` on a spiral that fills the unit disc.
vec2 spiral(int index, int count, vec2 first_direction, float offset) {
    float angle = golden_angle * float(index);
    return sqrt((float(index) + offset) / float(count)) * mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * first_direction;
}

// The share of the sun that reaches a point. `random` is two numbers in [0, 1).
float sunlight(Shadows shadows, vec3 position, vec3 normal, float view_distance, vec2 random) {
    float last_end = shadows.cascades[cascade_count - 1].end;
    if (shadows.enabled == 0 || view_distance > last_end) return 1.0;
    Cascade cascade = shadows.cascades[0];
    float layer = 0.0;
    for (int i = 1; i < cascade_count; ++i) {
        if (view_distance > shadows.cascades[i - 1].end) {
            cascade = shadows.cascades[i];
            layer = float(i);
        }
    }
    vec3 point = (cascade.world_to_clip * vec4(position + 1.5 * cascade.texel_size * normal, 1)).xyz;
    if (max(abs(point.x), abs(point.y)) > 1.0) return 1.0;
    point.xy = point.xy * 0.5 + 0.5;

    // Samples follow the receiver's plane, or a wide filter would find the receiver itself.
    float depth_per_texel = cascade.texel_size / cascade.depth_range;
    vec3 tilt = mat3(cascade.world_to_clip) * normal * vec3(vec2(0.5 * shadow_map_size * cascade.texel_size), cascade.depth_range);
    vec2 slope = depth_per_texel * tilt.xy / max(-tilt.z, 0.2);
    point.z -= depth_per_texel + length(slope);

    vec2 direction = vec2(cos(2.0 * pi * random.x), sin(2.0 * pi * random.x));
    vec2 gaps = vec2(0); // Their sum and their number.
    for (int i = 0; i < search_samples; ++i) {
        vec2 offset = i == 0 ? vec2(0) : max_penumbra * spiral(i - 1, search_samples - 1, direction, random.y);
        float depth = tex_lod(shadows.depths, vec3(point.xy + offset / shadow_map_size, layer), 0.0).r;
        float gap = point.z + dot(slope, offset) - depth;
        if (gap > 0.0 && depth < 1.0) gaps += vec2(gap, 1);
    }
    if (gaps.y == 0.0) return 1.0;

    float penumbra = clamp(sun_radius * gaps.x / gaps.y / depth_per_texel, 1.0, max_penumbra);
    float lit = 0.0;
    for (int i = 0; i < filter_samples; ++i) {
        vec2 offset = penumbra * spiral(i, filter_samples, direction, random.y);
        lit += tex_compare(shadows.comparisons, vec3(point.xy + offset / shadow_map_size, layer),
                           min(point.z + dot(slope, offset), 1.0));
    }
    return lit / float(filter_samples);
}
