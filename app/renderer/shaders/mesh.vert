#version 460
#include "pull_vertex.glsl"

WEFT_ROOT(DrawRoot)

void main() { pull_vertex(roots[gl_DrawID]); }
