#version 460

layout(location = 0) flat in vec4 color;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out uvec4 third;

void main() {
    first = color;
    second = color * 2;
    third = uvec4(color * 100);
}
