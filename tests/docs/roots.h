// The roots of the manual's snippets.
#ifndef DOCS_ROOTS_H
#define DOCS_ROOTS_H

#include <weft/vertices.h>

// shaders.md
#include <weft/shared.h>

WEFT_BEGIN(game)
struct Particle {
    vec3 position;
    float age;
};
WEFT_ELEMENT(Particle)

struct MoveRoot {
    WEFT_UPDATE(Particle) particles;
    WEFT_READ(texture3D) wind;
    uint count;
    float seconds;
};
WEFT_END

WEFT_BEGIN(game)
struct BlurRoot {
    WEFT_READ(texture2D) source;
    WEFT_OVERWRITE(image2D) blurred;
};
struct ToneRoot {
    WEFT_READ(texture2D) scene;
    WEFT_READ(texture2D) glow;
    WEFT_READ(texture2D) hdr;
    float exposure;
};
struct MeshRoot {
    WEFT_READ(vec3) vertices;
    Attribute positions;
    mat4 transform;
};
struct SparkRoot {
    WEFT_READ(Particle) particles;
};
struct Material {
    WEFT_READ(texture2D) albedo;
};
WEFT_ELEMENT(Material)
struct BlendRoot {
    WEFT_READ(Material) materials;
    uint count;
};
struct RayRoot {
    WEFT_READ(accelerationStructure) world;
    WEFT_OVERWRITE(image2D) picture;
};
WEFT_END

#endif
