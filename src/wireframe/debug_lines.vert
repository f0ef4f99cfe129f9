#version 460
#include "wire.glsl"
WEFT_ROOT(LinesRoot)

// The surface under a line is unknown. This clears those that are turned up to 82 degrees from the eye.
const float lift = 4.0;

void main() {
    Line line = root.lines.at[gl_VertexIndex / 2];
    vec3 position = gl_VertexIndex % 2 == 0 ? line.from : line.to;
    emit(root.view, root.view.world_to_clip * vec4(position, 1.0), line.color, lift, 0.0);
}
