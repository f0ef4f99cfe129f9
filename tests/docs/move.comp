#version 460
#include "roots.h"
WEFT_ROOT(MoveRoot)

layout(local_size_x = 64) in;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= root.count) return;
    Particle particle = root.particles.at[i];
    particle.position += tex_lod(root.wind, particle.position, 0).xyz * root.seconds;
    particle.age += root.seconds;
    root.particles.at[i] = particle;
}
