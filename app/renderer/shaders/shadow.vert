// Solid shadow casters need only their positions.
#version 460
#include "common.glsl"

WEFT_ROOT(DrawRoot)

void main() {
    DrawRoot draw = roots[gl_DrawID];
    mat4 to_world = draw.geometry.instances.at[draw.visible_instances.at[gl_InstanceIndex]];
    gl_Position = draw.world_to_clip * (to_world * vec4(draw.geometry.positions.at[gl_VertexIndex], 1));
}
