#include "mix.h"
WEFT_ROOT(MixRoot)

// For either argument fixed, no two values of the other give the same result.
uint blend(uint state, uint value) {
    state = (state ^ value) * 0x9E3779B1u;
    state = (state ^ state >> 15) * 0x85EBCA6Bu;
    return state ^ state >> 13;
}

void testify(uint value) {
    atomicAdd(WEFT_UPDATE(uint)(root.witness).at[0], value);
}

float to_depth(uint value) {
    return float(value >> 16) / 65536.0;
}
