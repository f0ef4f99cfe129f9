// The roots of the device tests' shaders.
#ifndef TEST_ROOTS_H
#define TEST_ROOTS_H

#include <weft/vertices.h>

WEFT_BEGIN(weft::test)

/// to[i] = first + i * step
struct RampRoot {
    WEFT_OVERWRITE(uint) to;
    uint first;
    uint step;
};
/// values[i] += amount
struct AddRoot {
    WEFT_UPDATE(uint) values;
    uint amount;
};
/// to[i] = a[i] * 3 + b[i], where an unset buffer counts as zeros
struct MixRoot {
    WEFT_READ(uint) a;
    WEFT_READ(uint) b;
    WEFT_WRITE(uint) to;
};

/// Sets every texel.
struct PaintRoot {
    WEFT_OVERWRITE(image2D) to;
    vec4 color;
};
/// Sets each texel to a quarter of the sum of those above it.
struct HalveRoot {
    WEFT_READ(texture2D) from;
    WEFT_OVERWRITE(image2D) to;
};

/// Writes one sample of each, in order.
struct ProbeRoot {
    WEFT_WRITE(vec4) to;
    WEFT_READ(texture2D) flat_texture;
    WEFT_READ(texture2DArray) array;
    WEFT_READ(texture3D) volume;
    WEFT_READ(textureCube) cube;
    WEFT_READ(utexture2D) integers;
    WEFT_WRITE(image2D) scribbled;
    vec3 at;
    float lod;
};

struct Material {
    WEFT_READ(texture2D) albedo;
    WEFT_READ(uint) extra;
    float weight;
};
WEFT_ELEMENT(Material)
/// to[i] = the middle of material i's texture, times its weight, plus its extra
struct ListRoot {
    WEFT_READ(Material) materials;
    WEFT_WRITE(vec4) to;
};

/// A rectangle from corner to corner in clip space, as six vertices. Picked by gl_DrawID.
struct QuadRoot {
    vec4 corners;
    vec4 color;
    WEFT_READ(vec4) tint;
    float depth;
};
WEFT_ELEMENT(QuadRoot)
/// For each item that passes, appends the arguments and the root of a one-pixel quad.
struct EmitRoot {
    WEFT_READ(uint) visible;
    WEFT_READ(vec4) tint;
    WEFT_WRITE(IndexedDrawArguments) draws;
    WEFT_WRITE(QuadRoot) quads;
    WEFT_UPDATE(uint) count;
    uint width;
};

/// The texel times `scale`.
struct ShowRoot {
    WEFT_READ(texture2D) from;
    vec4 scale;
};

/// to[i] = the vertex that index i names
struct PullRoot {
    Attribute vertices;
    Attribute indices;
    WEFT_WRITE(vec4) to;
    int base_vertex;
};

/// Copies a texture field into a buffer, where the graph loses sight of it.

struct SmuggleRoot {
    WEFT_READ(texture2D) image;
    WEFT_OVERWRITE(Material) to;
};

/// Ray i goes along z from (i, 0, 0). It writes the instance's index plus the distance, or -1.
struct RayRoot {
    WEFT_READ(accelerationStructure) scene;
    WEFT_OVERWRITE(float) hits;
};

WEFT_END

#endif
