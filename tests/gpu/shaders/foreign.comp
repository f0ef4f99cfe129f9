#version 460
// As other compilers lay a root out: a pointer to one struct, with fields as plain words.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(buffer_reference) buffer Words { uint data[]; };
layout(buffer_reference, buffer_reference_align = 8) buffer Arguments { uvec2 values; uint amount; };
layout(push_constant) uniform Push { Arguments arguments; };

void main() {
    Words(arguments.values).data[gl_GlobalInvocationID.x] += arguments.amount * 2;
}
