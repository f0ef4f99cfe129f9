// What the program tells the shader. Both include this file.
#include <weft/shared.h>

WEFT_BEGIN(demo)
struct SquareRoot {
    WEFT_READ(float) numbers;
    WEFT_OVERWRITE(float) squares;
    uint count;
};
WEFT_END
