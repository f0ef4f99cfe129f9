// How much of the sky each point sees, from the horizons in a few slices of the depth buffer (Jimenez and
// others, "Practical Realtime Strategies for Accurate Indirect Occlusion").
#version 460
#include "common.glsl"

WEFT_ROOT(HorizonsRoot)
layout(local_size_x = 8, local_size_y = 8) in;

const float radius = 0.2; // Models are about one unit large.
const float strength = 1.6; // Makes up for what so few steps miss.
const int slices = 2;
const int steps = 5;

ivec2 size;
vec2 texel_slope; // How far a texel reaches to the right and up, one unit in front of the eye.
vec2 first_slope;

vec3 view_position(ivec2 texel) {
    return vec3(first_slope + texel_slope * vec2(texel), -1) * tex_fetch(root.distances, texel).r;
}

// The cosine between the eye and the highest thing on the way to `texel + reach`; `lowest` if there is none.
float horizon(ivec2 texel, vec3 centre, vec3 to_eye, vec2 reach, float offset, float lowest) {
    float highest = lowest;
    for (int i = 0; i < steps; ++i) {
        float along = (float(i) + offset) / float(steps);
        ivec2 other = texel + ivec2(round(reach * along * along + 1.5 * normalize(reach)));
        vec3 towards = view_position(clamp(other, ivec2(0), size - 1)) - centre;
        float gap = length(towards) + 1e-6;
        float weight = other == clamp(other, ivec2(0), size - 1) ? saturate(2.0 - 2.0 * gap / radius) : 0.0;
        highest = max(highest, mix(lowest, dot(towards, to_eye) / gap - 0.03, weight));
    }
    return highest;
}

// The cosine-weighted light between the eye and a horizon, for a normal that leans by `lean`.
float arc(float horizon, float lean) { return 0.25 * (cos(lean) + 2.0 * horizon * sin(lean) - cos(2.0 * horizon - lean)); }

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    size = img_size(root.visibility);
    if (any(greaterThanEqual(texel, size))) return;
    texel_slope = vec2(4, -4) * root.view.half_size / vec2(tex_size(root.surface));
    first_slope = vec2(-1, 1) * root.view.half_size + 0.25 * texel_slope;

    vec3 centre = view_position(texel);
    vec3 to_eye = normalize(-centre);
    vec3 normal = root.view.world_to_view * unpack_normal(tex_fetch(root.surface, 2 * texel).xy);
    float reach = clamp(radius / (-centre.z * texel_slope.x), 1.0, 0.3 * float(size.y) + 1.0);
    float turn = noise(vec2(texel), root.view.noise_seed);
    float offset = other_noise(vec2(texel), root.view.noise_seed);

    float seen = 1e-4, whole = 1e-4;
    for (int slice = 0; slice < slices; ++slice) {
        float angle = (float(slice) + turn) * pi / float(slices);
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 sideways = normalize(vec3(direction, 0) - dot(direction, to_eye.xy) * to_eye);
        vec2 flat_normal = vec2(dot(normal, sideways), max(dot(normal, to_eye), 1e-3));
        float lean = atan(flat_normal.x, flat_normal.y);

        vec2 on_screen = vec2(direction.x, -direction.y) * reach;
        float ahead = acos(min(horizon(texel, centre, to_eye, on_screen, offset, -sin(lean)), 1.0));
        float behind = -acos(min(horizon(texel, centre, to_eye, -on_screen, offset, sin(lean)), 1.0));
        seen += length(flat_normal) * (arc(ahead, lean) + arc(behind, lean));
        whole += length(flat_normal) * (cos(lean) + lean * sin(lean));
    }
    img_store(root.visibility, texel, vec4(pow(saturate(seen / whole), strength)));
}
