// Paints the sky into one mip of a cube, blurred by the GGX lobe of that mip's roughness (Karis, "Real
// Shading in Unreal Engine 4"). The sun's disc is left out, since it is a light of its own.
#version 460
#include "common.glsl"

WEFT_ROOT(SkyRoot)
layout(local_size_x = 8, local_size_y = 8) in;

float clouds(vec3 direction) {
    vec2 p = 1.6 * direction.xz / (direction.y + 0.25);
    float density = 0.0, strength = 0.5;
    for (int octave = 0; octave < 4; ++octave) {
        density += strength * sin(p.x + 1.3 * sin(p.y + 2.0)) * cos(0.8 * p.y - 1.0);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + 1.7;
        strength *= 0.55;
    }
    return smoothstep(0.05, 0.55, density) * smoothstep(0.03, 0.25, direction.y);
}

vec3 sky(vec3 direction) {
    const vec3 zenith = vec3(0.13, 0.25, 0.56), horizon = vec3(0.42, 0.53, 0.68), earth = vec3(0.19, 0.19, 0.2);
    float sunward = 0.5 + 0.5 * dot(direction, root.sun.direction);
    vec3 up = vec3(direction.x, max(direction.y, 0.0), direction.z);
    vec3 light = mix(zenith, horizon, exp(-5.0 * up.y));
    light += root.sun.color * (0.08 * pow(sunward, 4.0) + 0.3 * pow(sunward, 40.0));
    light = mix(light, vec3(0.7) + 0.3 * sunward * root.sun.color, 0.8 * clouds(up));
    return mix(light, earth, 1.0 - smoothstep(-0.14, -0.01, direction.y));
}

vec3 cube_direction(uint face, vec2 p) {
    float side = face % 2 == 0 ? 1.0 : -1.0;
    if (face < 2) return vec3(side, -p.y, -side * p.x);
    return face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec2 size = vec2(img_size(root.faces).xy);
    vec3 n = normalize(cube_direction(texel.z, (vec2(texel.xy) + 0.5) / size * 2.0 - 1.0));
    vec3 tangent = normalize(cross(n, vec3(0, 1, 0)));
    mat3 around = mat3(tangent, cross(n, tangent), n);

    float alpha = pow(float(root.mip) / float(sky_mips - 1), 2.0);
    uint samples = root.mip == 0 ? 1 : 12 << root.mip + 1;
    vec4 sum = vec4(0);
    for (uint i = 0; i < samples; ++i) {
        float share = (float(i) + 0.5) / float(samples), angle = golden_angle * float(i);
        vec3 halfway = around * normalize(vec3(alpha * sqrt(share / (1.0 - share)) * vec2(cos(angle), sin(angle)), 1));
        vec3 direction = reflect(-n, halfway);
        sum += saturate(dot(direction, n)) * vec4(sky(direction), 1);
    }
    img_store(root.faces, texel, sum / sum.w);
}
