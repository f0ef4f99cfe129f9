#include <weft/shared.h>

WEFT_BEGIN(weft::test)
struct SolidRoot {
    WEFT_READ(vec3) positions;
    mat4 world_to_clip;
};
WEFT_END
