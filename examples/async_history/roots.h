#include <weft/shared.h>

WEFT_BEGIN(demo)
struct DiffuseRoot {
    WEFT_READ(texture2D) previous;
    WEFT_OVERWRITE(image2D) current;
    float added_heat; // At the middle.
};
struct ShowRoot {
    WEFT_READ(texture2D) heat;
};
WEFT_END
