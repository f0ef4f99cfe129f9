// Vertex pulling for layouts that are known only at run time. Both C++ and GLSL read this.
// Where the layout is fixed, a WEFT_READ(Vertex) field is simpler. See docs/pipelines.md.
#ifndef WEFT_VERTICES_H
#define WEFT_VERTICES_H

#include <weft/shared.h>

WEFT_BEGIN(weft::glsl)

// The type of one component. The last two are whole vectors of 10, 10, 10 and 2 bits, x lowest.
const uint vertex_float32 = 0;
const uint vertex_uint32 = 1;
const uint vertex_float16 = 2;
const uint vertex_unorm16 = 3;
const uint vertex_snorm16 = 4;
const uint vertex_uint16 = 5;
const uint vertex_unorm8 = 6;
const uint vertex_snorm8 = 7;
const uint vertex_uint8 = 8;
const uint vertex_unorm10 = 9;
const uint vertex_snorm10 = 10;

/// Element i starts at byte `offset + i * stride` of `words`. Both are multiples of the component's size.
/// Indices are an attribute of one unsigned component.
struct Attribute {
    WEFT_READ(uint) words;
    uint offset;
    uint stride;
    uint type;
    uint components;
};
WEFT_ELEMENT(Attribute)

#ifndef __cplusplus
#include <weft/vertices.glsl>
#endif

WEFT_END

#endif
