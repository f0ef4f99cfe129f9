// What lighting needs to know of a point.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

struct Surface {
    vec3 color;
    float alpha;
    vec3 normal;
    float roughness;
    float metallic;
    float occlusion;
    vec3 emission;
};

#endif
