#include "quad.glsl"

layout(triangles, max_vertices = 6, max_primitives = 2) out;
layout(location = 0) flat out vec4 color[];

void emit(QuadRoot quad) {
    SetMeshOutputsEXT(6, 2);
    for (uint vertex = 0; vertex < 6; ++vertex) {
        gl_MeshVerticesEXT[vertex].gl_Position = quad_corner(quad, vertex);
        color[vertex] = quad_color(quad);
    }
    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
    gl_PrimitiveTriangleIndicesEXT[1] = uvec3(3, 4, 5);
}
