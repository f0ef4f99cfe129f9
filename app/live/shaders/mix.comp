#version 460
#include "mix.glsl"

layout(local_size_x = 64) in;

void main() {
    const uvec3 groups = gl_NumWorkGroups;
    const uint group = (gl_WorkGroupID.z * groups.y + gl_WorkGroupID.y) * groups.x + gl_WorkGroupID.x;
    mix_share(root.seed, group * 64 + gl_LocalInvocationIndex, groups.x * groups.y * groups.z * 64);
}
