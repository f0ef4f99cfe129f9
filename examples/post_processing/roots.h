#include <weft/shared.h>

WEFT_BEGIN(demo)
struct LampRoot {
    vec2 centre;
    float radius;
};
struct BlurRoot {
    WEFT_READ(texture2D) source;
    vec2 stride; // Between samples, in texels.
};
struct ToneRoot {
    WEFT_READ(texture2D) scene;
    WEFT_READ(texture2D) glow; // Optional.
    float exposure;
};
WEFT_END
