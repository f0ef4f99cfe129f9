// Image fields and the functions that take them. weft.glsl includes this.
#ifndef WEFT_IMAGES_GLSL
#define WEFT_IMAGES_GLSL

layout(set = 0, binding = 2) uniform sampler weft_samplers[];
layout(set = 0, binding = 2) uniform samplerShadow weft_shadow_samplers[];

// Whether an image field was given an image. The slots below this hold the placeholders.
#define has_image(field) ((field).slot >= 18)

// The GLSL object behind a field, for the built-in functions that have no wrapper below.
#define WEFT_TEXTURE(T, field) weft_##T[nonuniformEXT(weft_slot((field).slot, 0))]
#define WEFT_IMAGE(T, field) weft_##T[nonuniformEXT(weft_slot((field).slot, 1))]
#define WEFT_SAMPLER(S, T, field) WEFT_COMBINED(S, T, field, weft_samplers)
#define WEFT_SHADOW_SAMPLER(S, T, field) WEFT_COMBINED(S, T, field, weft_shadow_samplers)
#define WEFT_COMBINED(S, T, field, samplers) \
    nonuniformEXT(S(WEFT_TEXTURE(T, field), samplers[nonuniformEXT((field).sampler_index)]))

#define WEFT_SAMPLED(T, Size) \
    layout(set = 0, binding = 0) uniform T weft_##T[]; \
    struct Read_##T { uint slot; uint sampler_index; }; \
    Size tex_size(Read_##T t, int mip) { return textureSize(WEFT_TEXTURE(T, t), mip); } \
    Size tex_size(Read_##T t) { return tex_size(t, 0); } \
    int tex_mips(Read_##T t) { return textureQueryLevels(WEFT_TEXTURE(T, t)); }

#define WEFT_FETCHED(T, Texel, Position) \
    WEFT_SAMPLED(T, Position) \
    Texel tex_fetch(Read_##T t, Position p, int mip) { return texelFetch(WEFT_TEXTURE(T, t), p, mip); } \
    Texel tex_fetch(Read_##T t, Position p) { return tex_fetch(t, p, 0); }

#define WEFT_FILTERED(T, S, Position, Gradient) \
    vec4 tex_sample(Read_##T t, Position p) { return texture(WEFT_SAMPLER(S, T, t), p); } \
    vec4 tex_lod(Read_##T t, Position p, float lod) { return textureLod(WEFT_SAMPLER(S, T, t), p, lod); } \
    vec4 tex_grad(Read_##T t, Position p, Gradient dx, Gradient dy) { \
        return textureGrad(WEFT_SAMPLER(S, T, t), p, dx, dy); \
    }

#define WEFT_STORED(Field, T, Texel, Position) \
    struct Field { uint slot; uint unused; }; \
    Position img_size(Field i) { return imageSize(WEFT_IMAGE(T, i)); }
#define WEFT_LOADS(Field, T, Texel, Position) \
    Texel img_load(Field i, Position p) { return imageLoad(WEFT_IMAGE(T, i), p); }
#define WEFT_STORES(Field, T, Texel, Position) \
    WEFT_STORED(Field, T, Texel, Position) \
    void img_store(Field i, Position p, Texel value) { imageStore(WEFT_IMAGE(T, i), p, value); }
#define WEFT_STORAGE(T, Texel, Position) \
    layout(set = 0, binding = 1) uniform T weft_##T[]; \
    WEFT_STORED(Read_##T, T, Texel, Position) \
    WEFT_STORES(Write_##T, T, Texel, Position) \
    WEFT_STORES(Overwrite_##T, T, Texel, Position) \
    WEFT_STORES(Update_##T, T, Texel, Position) \
    WEFT_LOADS(Read_##T, T, Texel, Position) \
    WEFT_LOADS(Update_##T, T, Texel, Position)

WEFT_FETCHED(texture2D, vec4, ivec2)
WEFT_FETCHED(texture2DArray, vec4, ivec3)
WEFT_FETCHED(texture3D, vec4, ivec3)
WEFT_FETCHED(utexture2D, uvec4, ivec2)
WEFT_FETCHED(utexture2DArray, uvec4, ivec3)
WEFT_FETCHED(utexture3D, uvec4, ivec3)
WEFT_FETCHED(itexture2D, ivec4, ivec2)
WEFT_FETCHED(itexture2DArray, ivec4, ivec3)
WEFT_FETCHED(itexture3D, ivec4, ivec3)
WEFT_SAMPLED(textureCube, ivec2)

WEFT_FILTERED(texture2D, sampler2D, vec2, vec2)
WEFT_FILTERED(texture2DArray, sampler2DArray, vec3, vec2)
WEFT_FILTERED(texture3D, sampler3D, vec3, vec3)
WEFT_FILTERED(textureCube, samplerCube, vec3, vec3)

// Merely declaring these needs the feature imageCubeArray, so a shader asks for them.
#ifdef WEFT_CUBE_ARRAYS
WEFT_SAMPLED(textureCubeArray, ivec3)
WEFT_FILTERED(textureCubeArray, samplerCubeArray, vec4, vec3)
#endif

WEFT_STORAGE(image2D, vec4, ivec2)
WEFT_STORAGE(image2DArray, vec4, ivec3)
WEFT_STORAGE(image3D, vec4, ivec3)
WEFT_STORAGE(uimage2D, uvec4, ivec2)
WEFT_STORAGE(uimage2DArray, uvec4, ivec3)
WEFT_STORAGE(uimage3D, uvec4, ivec3)
WEFT_STORAGE(iimage2D, ivec4, ivec2)
WEFT_STORAGE(iimage2DArray, ivec4, ivec3)
WEFT_STORAGE(iimage3D, ivec4, ivec3)

// The red channels of the four texels that a linear filter would read.
vec4 tex_gather(Read_texture2D t, vec2 p) { return textureGather(WEFT_SAMPLER(sampler2D, texture2D, t), p); }

// These read mip 0 and need a sampler with `compare`.
float tex_compare(Read_texture2D t, vec2 p, float depth) {
    return textureLod(WEFT_SHADOW_SAMPLER(sampler2DShadow, texture2D, t), vec3(p, depth), 0.0);
}
float tex_compare(Read_texture2DArray t, vec3 p, float depth) {
    return textureGrad(WEFT_SHADOW_SAMPLER(sampler2DArrayShadow, texture2DArray, t), vec4(p, depth), vec2(0), vec2(0));
}
float tex_compare(Read_textureCube t, vec3 p, float depth) {
    return textureGrad(WEFT_SHADOW_SAMPLER(samplerCubeShadow, textureCube, t), vec4(p, depth), vec3(0), vec3(0));
}

layout(set = 0, binding = 0) uniform texture2DMS weft_texture2DMS[];
struct Read_texture2DMS { uint slot; uint sampler_index; };
ivec2 tex_size(Read_texture2DMS t) { return textureSize(WEFT_TEXTURE(texture2DMS, t)); }
vec4 tex_fetch(Read_texture2DMS t, ivec2 p, int index) { return texelFetch(WEFT_TEXTURE(texture2DMS, t), p, index); }

// For atomics on an r32u image: `imageAtomicAdd(WEFT_IMAGE(atomic_uimage2D, field), p, 1)`.
layout(set = 0, binding = 1, r32ui) uniform uimage2D weft_atomic_uimage2D[];
layout(set = 0, binding = 1, r32ui) uniform uimage3D weft_atomic_uimage3D[];

#endif
