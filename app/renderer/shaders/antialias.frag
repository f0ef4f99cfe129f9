// Temporal anti-aliasing (Karis, "High Quality Temporal Supersampling"). Only the camera moves, so depth is
// enough to find where a pixel was; while it rests, the frames are simply averaged.
#version 460
#include "common.glsl"

WEFT_ROOT(AntialiasRoot)
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_light;

// Averaging compressed colours keeps one very bright sample from taking over an edge.
vec3 compress(vec3 light) { return light / (1.0 + largest(light)); }
vec3 expand(vec3 color) { return color / max(1.0 - largest(color), 1e-3); }

// Catmull-Rom from five bilinear samples; a plain bilinear one would blur a little more in every frame.
vec3 sample_previous(vec2 where, vec2 size) {
    vec2 centre = floor(where * size - 0.5) + 0.5, f = where * size - centre;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f), after = -0.5 * f * f * (1.0 - f), middle = 1.0 - before - after;
    vec2 inner = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / middle;
    vec3 taps[] = {vec3(inner, middle.x * middle.y),
                   vec3(centre.x - 1.0, inner.y, before.x * middle.y), vec3(centre.x + 2.0, inner.y, after.x * middle.y),
                   vec3(inner.x, centre.y - 1.0, middle.x * before.y), vec3(inner.x, centre.y + 2.0, middle.x * after.y)};
    vec4 sum = vec4(0);
    for (int i = 0; i < taps.length(); ++i) sum += taps[i].z * vec4(tex_lod(root.previous, taps[i].xy / size, 0.0).rgb, 1);
    return max(sum.rgb / sum.w, 0.0);
}

// What this point looked like, held to the colours that are around it now.
vec3 reproject(ivec2 pixel, vec3 current) {
    ivec2 size = tex_size(root.current);
    vec3 low = current, high = current;
    float nearest = 0.0; // Edges move with the foreground.
    for (int i = 0; i < 9; ++i) {
        ivec2 neighbour = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1);
        vec3 color = compress(tex_fetch(root.current, neighbour).rgb);
        low = min(low, color);
        high = max(high, color);
        nearest = max(nearest, tex_fetch(root.depth, neighbour).r);
    }
    vec4 clip = root.clip_to_previous * vec4(uv * 2.0 - 1.0, nearest, 1);
    if (any(greaterThanEqual(abs(clip.xy), clip.ww))) return current;
    return clamp(compress(sample_previous(clip.xy / clip.w * 0.5 + 0.5, vec2(size))), low, high);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 current = compress(tex_fetch(root.current, pixel).rgb);
    vec3 previous = root.moved != 0 ? reproject(pixel, current) : compress(tex_fetch(root.previous, pixel).rgb);
    out_light = vec4(expand(mix(previous, current, root.weight)), 1);
}
