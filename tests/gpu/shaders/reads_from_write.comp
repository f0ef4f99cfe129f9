#version 460
#include "roots.h"
WEFT_ROOT(MixRoot)

void count(WEFT_WRITE(uint) counter) {
    atomicAdd(counter.at[0], 1);
}

void main() {
    WEFT_WRITE(uint) counter = root.to;
    count(counter);
}
