#version 460
#include "roots.h"
WEFT_ROOT(SmuggleRoot)

void main() {
    root.to.at[0] = Material(root.image, WEFT_READ(uint)(uvec2(0)), 1);
}
