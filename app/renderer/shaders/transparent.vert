#version 460
#include "pull_vertex.glsl"

WEFT_ROOT(TransparentRoot)

void main() { pull_vertex(root.draws.at[gl_DrawID]); }
