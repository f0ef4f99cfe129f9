#version 460
#include "roots.h"

#ifdef PLAIN
layout(push_constant, scalar) uniform Push { StepRoot step_root; };
#define looked_up 0
#else
WEFT_ROOT(StepRoot)
#define step_root root
#define looked_up packUnorm4x8(tex_fetch(root.lookup, ivec2(0)))
#endif

void main() {
    if (gl_WorkGroupID.x == 0) step_root.to.at[0] = step_root.from.at[0] + step_root.amount + looked_up;
}
