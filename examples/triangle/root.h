// What the program tells the shaders. Both include this file.
#include <weft/shared.h>

WEFT_BEGIN(demo)
struct Root {
    float angle;
    float aspect;
};
WEFT_END
