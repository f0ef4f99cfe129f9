#version 460
// For a callback that brings its own pipeline layout and descriptor set.

layout(set = 0, binding = 0) buffer Values { uint values[]; } bound;
layout(push_constant) uniform Push { uint factor; };

void main() {
    bound.values[gl_GlobalInvocationID.x] *= factor;
}
