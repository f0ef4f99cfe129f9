#include <weft/shared.h>

WEFT_BEGIN(weft::test)
struct AnswerRoot {
    WEFT_OVERWRITE(uint) answer;
};
WEFT_END
