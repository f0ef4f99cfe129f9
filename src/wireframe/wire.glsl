// Vulkan's depth bias does not apply to lines, so the vertex shaders make their own.
#include "roots.h"
#include <weft/srgb.glsl>

layout(location = 0) flat out vec4 color;

// How much depth changes over the distance, towards the eye, that a line's width covers at this point.
float depth_of_width(View view, vec4 clip) {
    mat4 rows = transpose(view.world_to_clip);
    float gradient = length(clip.w * rows[2].xyz - clip.z * rows[3].xyz);
    return view.reach.y * gradient / max(length(rows[1].xyz), 1e-30);
}

// `widths` and `depth` both say how far to lift the line off the surface that it lies on.
void emit(View view, vec4 clip, vec4 linear, float widths, float depth) {
    clip.z += view.nearer * (widths * depth_of_width(view, clip) + (depth + view.depth_step) * clip.w);
    gl_Position = clip;
    color = view.encode_srgb != 0 ? vec4(srgb_encode(linear.rgb), linear.a) : linear;
}
