#include <weft/shared.h>

WEFT_BEGIN(outside)
struct SquaresRoot {
    WEFT_OVERWRITE(uint) squares;
};
WEFT_END
