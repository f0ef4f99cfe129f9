#version 460
#include "roots.h"
WEFT_ROOT(LampRoot)

layout(location = 0) out vec4 light;

void main() {
    light = distance(gl_FragCoord.xy, root.centre) < root.radius ? vec4(8, 4, 1, 1) : vec4(0, 0, 0, 1);
}
