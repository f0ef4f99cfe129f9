// Vertex pulling: there is no vertex input, only the pointers in a draw's root.
#include "common.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 tint;
layout(location = 4) flat out uint draw_index;

void pull_vertex(DrawRoot draw) {
    mat4 to_world = draw.geometry.instances.at[draw.visible_instances.at[gl_InstanceIndex]];
    position = (to_world * vec4(draw.geometry.positions.at[gl_VertexIndex], 1)).xyz;
    normal = mat3(to_world) * draw.geometry.normals.at[gl_VertexIndex];
    uv = draw.geometry.uvs.at[gl_VertexIndex];
    tint = draw.geometry.colors.at[gl_VertexIndex] * draw.material.color;
    draw_index = gl_DrawID;
    gl_Position = draw.world_to_clip * vec4(position, 1);
}
