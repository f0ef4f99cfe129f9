#ifndef WEFT_IMGUI_ROOTS_H
#define WEFT_IMGUI_ROOTS_H

#include <weft/shared.h>

WEFT_BEGIN(weft::ui)

/// `ImDrawVert`.
struct Vertex {
    vec2 position;
    vec2 uv;
    uint color;
};
WEFT_ELEMENT(Vertex)

const uint texture_is_linear = 1;
const uint texture_is_alpha = 2;
const uint target_is_linear = 4;

struct DrawRoot {
    WEFT_READ(Vertex) vertices;
    WEFT_READ(texture2D) image;
    vec2 scale;
    vec2 shift;
    uint flags;
};

WEFT_END

#endif
