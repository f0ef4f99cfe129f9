// What the renderer's shaders are given. C++ and GLSL both read this file, and a field's type tells Weft how
// the pass uses the resource in it.
#ifndef WEFT_APP_ROOTS_H
#define WEFT_APP_ROOTS_H

#include <weft/shared.h>

WEFT_BEGIN(weft::app::gpu)

// The scene

/// Which of a material's textures exist.
const uint has_color_map = 1;
const uint has_opacity_map = 2;
const uint has_normal_map = 4;
const uint has_metal_rough_map = 8;
const uint has_occlusion_map = 16;
const uint has_emission_map = 32;

/// Texels of a blended material are drawn as solid from this alpha up, and so hide what is behind them.
const float solid_alpha = 0.98F;

struct Material {
    vec4 color;
    vec3 emission;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    uint blended;
    uint double_sided;
    uint maps;
    WEFT_READ(texture2D) color_map;
    WEFT_READ(texture2D) opacity_map;
    WEFT_READ(texture2D) normal_map;
    WEFT_READ(texture2D) metal_rough_map;
    WEFT_READ(texture2D) occlusion_map;
    WEFT_READ(texture2D) emission_map;
};
WEFT_ELEMENT(Material)

struct Mesh {
    vec3 low;
    vec3 high;
    uint first_index;
    uint index_count;
    uint instance_count;
    uint material;
};
WEFT_ELEMENT(Mesh)

struct Geometry {
    WEFT_READ(vec3) positions;
    WEFT_READ(vec3) normals;
    WEFT_READ(vec2) uvs;
    WEFT_READ(vec4) colors;
    WEFT_READ(mat4) instances;
};

/// Depth is reversed: 1 at the near plane, 0 at the far one.
struct View {
    mat4 clip_to_world;
    mat3 world_to_view;
    vec3 eye;
    vec2 half_size;         ///< Of the picture, one unit in front of the eye.
    vec2 depth_to_distance; ///< The distance along the view axis is x / (depth + y).
    float far_distance;
    uint noise_seed;
};

// Culling. A set of objects has one row of bits for each mesh, and in it one bit for each instance.

const uint objects_per_word = 32;

struct CullRoot {
    WEFT_READ(Mesh) meshes;
    WEFT_READ(mat4) instances;
    WEFT_READ(uint) among; ///< Optional: only these are tested.
    WEFT_OVERWRITE(uint) visible;
    WEFT_READ(texture2D) depth_pyramid;
    mat4 world_to_clip;
    uvec2 depth_size;
    uint test_frustum;
    uint test_depth;
};

/// The root of one indirect draw. The GPU writes these.
struct DrawRoot {
    Geometry geometry;
    WEFT_READ(uint) visible_instances;
    mat4 world_to_clip;
    Material material;
    uint noise_seed;
};
WEFT_ELEMENT(DrawRoot)

struct ListDrawsRoot {
    Geometry geometry;
    WEFT_READ(Mesh) meshes;
    WEFT_READ(Material) materials;
    WEFT_READ(uint) objects;
    WEFT_READ(uint) except; ///< Optional.
    WEFT_OVERWRITE(uint) visible_instances;
    WEFT_OVERWRITE(IndexedDrawArguments) arguments;
    WEFT_OVERWRITE(DrawRoot) draws;
    mat4 world_to_clip;
    uint words_per_mesh;
    uint instances_per_mesh;
    uint noise_seed;
};

struct DepthPyramidRoot {
    WEFT_READ(texture2D) source;
    WEFT_OVERWRITE(image2D) target;
};

// Ambient occlusion

struct DistanceRoot {
    WEFT_READ(texture2D) depth;
    WEFT_OVERWRITE(image2D) distances;
    View view;
};

struct HorizonsRoot {
    WEFT_READ(texture2D) distances;
    WEFT_READ(texture2D) surface;
    WEFT_OVERWRITE(image2D) visibility;
    View view;
};

struct DenoiseRoot {
    WEFT_READ(texture2D) distances;
    WEFT_READ(texture2D) source;
    WEFT_OVERWRITE(image2D) target;
};

struct UpsampleRoot {
    WEFT_READ(texture2D) depth;
    WEFT_READ(texture2D) distances;
    WEFT_READ(texture2D) source;
    WEFT_OVERWRITE(image2D) target;
    View view;
};

// Light

const uint cascade_count = 3;
const uint shadow_map_size = 1024;
/// The widest half-shadow, in texels of a cascade.
const float max_penumbra = 14.0F;
/// Mip 0 of the sky is what a mirror shows, and the last what a matte surface receives.
const uint sky_mips = 5;

struct Cascade {
    mat4 world_to_clip;
    float end;         ///< Along the view axis.
    float texel_size;  ///< In world units.
    float depth_range; ///< In world units.
};

struct Shadows {
    WEFT_READ(texture2DArray) depths;
    WEFT_READ(texture2DArray) comparisons; ///< The same image, with a comparing sampler.
    Cascade cascades[cascade_count];
    uint enabled;
};

struct Sun {
    vec3 direction; ///< Towards it.
    vec3 color;
};

struct Lights {
    Sun sun;
    Shadows shadows;
    WEFT_READ(textureCube) sky;
};

struct SkyRoot {
    WEFT_OVERWRITE(image2DArray) faces;
    Sun sun;
    uint mip;
};

struct LightingRoot {
    WEFT_READ(texture2D) color;
    WEFT_READ(texture2D) surface;
    WEFT_READ(texture2D) emission;
    WEFT_READ(texture2D) depth;
    WEFT_READ(texture2D) occlusion;
    uint has_occlusion;
    View view;
    Lights lights;
};

struct TransparentRoot {
    WEFT_READ(DrawRoot) draws;
    View view;
    Lights lights;
};

struct CompositeRoot {
    WEFT_READ(texture2D) layers;
    WEFT_READ(texture2D) thickness;
};

// From light to pixels

struct AntialiasRoot {
    WEFT_READ(texture2D) current;
    WEFT_READ(texture2D) previous;
    WEFT_READ(texture2D) depth;
    mat4 clip_to_previous;
    float weight; ///< Of the current frame.
    uint moved;
};

struct BloomRoot {
    WEFT_READ(texture2D) source;
};

struct ExposureRoot {
    WEFT_READ(texture2D) light;
    WEFT_READ(float) previous;
    WEFT_OVERWRITE(float) exposure;
    float rate; ///< The share of the way to the metered value that one frame goes.
};

struct ToneMapRoot {
    WEFT_READ(texture2D) light;
    WEFT_READ(texture2D) bloom;
    WEFT_READ(float) exposure; ///< Optional.
    float bloom_share;
    uint target_is_srgb;
};

WEFT_END

#endif
