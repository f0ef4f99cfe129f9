// Small functions that many shaders share.
#ifndef COMMON_GLSL
#define COMMON_GLSL

#include "roots.h"

const float pi = 3.14159265;
const float golden_angle = 2.39996323;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Jimenez's interleaved gradient noise. Both neighbouring pixels and successive seeds cover [0, 1) evenly.
float noise(vec2 pixel, uint seed) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) + 0.618034 * float(seed));
}

// A second such noise, unrelated to the first: the R2 sequence.
float other_noise(vec2 pixel, uint seed) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)) + 0.4142136 * float(seed));
}

// Folds the sphere of directions onto the unit square, by way of an octahedron.
vec2 pack_normal(vec3 n) {
    n /= abs(n.x) + abs(n.y) + abs(n.z);
    vec2 folded = n.y >= 0.0 ? n.xz : (1.0 - abs(n.zx)) * (step(0.0, n.xz) * 2.0 - 1.0);
    return folded * 0.5 + 0.5;
}

vec3 unpack_normal(vec2 square) {
    vec2 folded = square * 2.0 - 1.0;
    float y = 1.0 - abs(folded.x) - abs(folded.y);
    folded -= max(-y, 0.0) * (step(0.0, folded) * 2.0 - 1.0);
    return normalize(vec3(folded.x, y, folded.y));
}

float view_distance(View view, float depth) { return view.depth_to_distance.x / (depth + view.depth_to_distance.y); }

// How much four samples count for a point at `own` distance: little, if they are on another surface.
vec4 same_surface(vec4 distances, float own) { return max(1.0 - abs(distances - own) / (0.02 * own), 1e-3); }

#endif
