#ifndef WEFT_PREVIEW_ROOT_H
#define WEFT_PREVIEW_ROOT_H

#include <weft/shared.h>

WEFT_BEGIN(weft::inspector)

/// One of the images is set, and `source` counts which.
struct PreviewRoot {
    WEFT_READ(texture2D) real_2d;
    WEFT_READ(utexture2D) unsigned_2d;
    WEFT_READ(itexture2D) signed_2d;
    WEFT_READ(texture3D) real_3d;
    WEFT_READ(utexture3D) unsigned_3d;
    WEFT_READ(itexture3D) signed_3d;
    WEFT_READ(texture2DMS) multisampled;
    uint source;
    uvec2 size;
    int slice;   ///< Or sample.
    int channel; ///< Shown in grey; negative for colour.
    vec2 range;  ///< The values that become black and white.
    uint is_linear;
};

WEFT_END

#endif
