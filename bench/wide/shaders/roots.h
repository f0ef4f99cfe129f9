#ifndef WIDE_ROOTS_H
#define WIDE_ROOTS_H

#include <weft/shared.h>

WEFT_BEGIN(weft::wide)

struct SpriteRoot {
    vec4 place;
    vec4 tint;
};

struct StepRoot {
    WEFT_READ(uint) from;
    WEFT_OVERWRITE(uint) to;
    WEFT_READ(texture2D) lookup;
    uint amount;
};

struct RelayRoot {
    WEFT_READ(texture2D) color;
    WEFT_READ(texture2D) depth;
};

WEFT_END

#endif
