#include <weft/shared.h>

WEFT_BEGIN(demo)
struct SkyRoot {
    vec4 top;
    vec4 bottom;
};
WEFT_END
