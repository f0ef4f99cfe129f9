// The root pointer, buffer pointers and the texture heap. See docs/shaders.md.
#ifndef WEFT_GLSL
#define WEFT_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_image_load_formatted : require

#define WEFT_BEGIN(name)
#define WEFT_END
#define WEFT_READ(T) Read_##T
#define WEFT_WRITE(T) Write_##T
#define WEFT_OVERWRITE(T) Overwrite_##T
#define WEFT_UPDATE(T) Update_##T

// Buffers start at multiples of 16 bytes. The compiler lowers that to what the element's size allows, so
// a slice may start at any element.
#define WEFT_POINTER(name, T, qualifier) \
    layout(buffer_reference, scalar, buffer_reference_align = 16) qualifier buffer name { T at[]; };

// Lets fields point to buffers of T. An element is `field.at[index]`.
#define WEFT_ELEMENT(T) \
    WEFT_POINTER(Read_##T, T, readonly) \
    WEFT_POINTER(Write_##T, T, writeonly) \
    WEFT_POINTER(Overwrite_##T, T, writeonly) \
    WEFT_POINTER(Update_##T, T, )

// Declares the shader's root: `root`, or `roots[index]` where the command was given an array.
#define WEFT_ROOT(T) \
    WEFT_POINTER(WeftRoots, T, restrict readonly) \
    layout(push_constant, scalar) uniform WeftPush { WeftRoots pointer; } weft_push;
#define roots weft_push.pointer.at
#define root roots[0]

// Whether a buffer field was given a buffer.
#define is_bound(field) (uvec2(field) != uvec2(0))

// The address `bytes` further on: `WEFT_READ(T)(address_plus(uvec2(field), bytes))`.
uvec2 address_plus(uvec2 address, uint bytes) {
    uint carry;
    uint low = uaddCarry(address.x, bytes, carry);
    return uvec2(low, address.y + carry);
}

struct DrawArguments { uint count; uint instances; uint first; uint first_instance; };
struct IndexedDrawArguments { uint count; uint instances; uint first; int base_vertex; uint first_instance; };
struct GroupArguments { uint x; uint y; uint z; };

WEFT_ELEMENT(DrawArguments)
WEFT_ELEMENT(IndexedDrawArguments)
WEFT_ELEMENT(GroupArguments)
WEFT_ELEMENT(float)
WEFT_ELEMENT(int)
WEFT_ELEMENT(uint)
WEFT_ELEMENT(vec2)
WEFT_ELEMENT(ivec2)
WEFT_ELEMENT(uvec2)
WEFT_ELEMENT(vec3)
WEFT_ELEMENT(ivec3)
WEFT_ELEMENT(uvec3)
WEFT_ELEMENT(vec4)
WEFT_ELEMENT(ivec4)
WEFT_ELEMENT(uvec4)
WEFT_ELEMENT(mat4)

#include <weft/checks.glsl>
#include <weft/images.glsl>

// The address of an acceleration structure: `accelerationStructureEXT(field.address)`.
struct Read_accelerationStructure { uvec2 address; };

#endif
