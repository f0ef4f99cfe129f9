#version 460
#include <root.h>
WEFT_ROOT(AnswerRoot)

void main() {
    root.answer.at[0] = ANSWER;
}
