#version 460
#include "roots.h"

#ifdef PLAIN
layout(push_constant) uniform Push { SpriteRoot sprite; };
#else
WEFT_ROOT(SpriteRoot)
#define sprite root
#endif

void main() {
    const vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(sprite.place.xy + corner * sprite.place.zw, sprite.tint.a, 1);
}
