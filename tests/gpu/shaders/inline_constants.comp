#version 460

layout(push_constant) uniform Push { vec4 value; };
shared vec4 sink;

void main() {
    sink = value;
}
