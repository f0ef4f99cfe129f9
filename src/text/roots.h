#ifndef WEFT_TEXT_ROOTS_H
#define WEFT_TEXT_ROOTS_H

#include <weft/shared.h>

WEFT_BEGIN(weft::text)

/// Texels of the atlas, and the pixels that they go to one for one. Pairs have x in their low 16 bits.
struct Quad {
    ivec2 position;
    uint size;
    uint texel;
    uint page_and_label; ///< The page is in the low `page_bits`.
};
WEFT_ELEMENT(Quad)

const uint page_bits = 12;

struct Sheet {
    WEFT_READ(texture2D) coverage;
};
WEFT_ELEMENT(Sheet)

struct TextRoot {
    WEFT_READ(Quad) quads;
    WEFT_READ(Sheet) pages;
    WEFT_READ(vec4) colors; ///< One for each label.
    vec2 target_size;
    uint first_label;
    uint encode_srgb;
};

WEFT_END

#endif
