#ifndef WEFT_WIREFRAME_ROOTS_H
#define WEFT_WIREFRAME_ROOTS_H

#include <weft/shared.h>

WEFT_BEGIN(weft::wire)

struct View {
    mat4 world_to_clip;
    vec2 reach;       ///< The width of a line, in normalised device coordinates.
    float nearer;     ///< The sign of a step in depth towards the eye, or 0 with no depth test.
    float depth_step; ///< What rounding may do to a depth.
    uint encode_srgb;
};

struct MeshRoot {
    WEFT_READ(uint) positions;
    WEFT_READ(uint) indices;
    WEFT_READ(uint) instances;
    View view;
    mat4 transform;
    vec4 color;
    uint offset;
    uint stride;
    uint vertex_count;
    uint index_bytes;
    uint first;
    int base_vertex;
};

struct Line {
    vec3 from;
    vec3 to;
    vec4 color;
};
WEFT_ELEMENT(Line)

struct LinesRoot {
    WEFT_READ(Line) lines;
    View view;
};

WEFT_END

#endif
