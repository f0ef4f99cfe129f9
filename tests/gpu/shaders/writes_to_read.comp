#version 460
#include "roots.h"
WEFT_ROOT(MixRoot)

void main() {
    root.a.at[0] = 1;
}
