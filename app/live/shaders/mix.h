// The root of the passes of `weft check`.
#ifndef APP_MIX_H
#define APP_MIX_H

#include <weft/shared.h>

WEFT_BEGIN(weft::app)

const uint operand_words = 0;
const uint operand_texture = 1;
const uint operand_volume_texture = 2;
const uint operand_multisampled = 3;
const uint operand_image = 4;
const uint operand_volume_image = 5;

const uint output_updates = 1;   ///< What was there is mixed in.
const uint output_sparse = 2;    ///< About half of it is left as it was.
const uint output_arguments = 4; ///< Its words are from 2 to 5, so that they can be indirect arguments.

/// A range of a buffer, or one mip of an image.
struct Operand {
    WEFT_READ(uvec2) field; ///< Points to a field of the type that `kind` names.
    uint kind;
    uint image_mask; ///< All ones for an image, else zero.
    uint flags;
    uint count; ///< Of words or texels.
    uint width;
    uint height;
    int mip;
};
WEFT_ELEMENT(Operand)

struct MixRoot {
    WEFT_READ(Operand) inputs;
    WEFT_READ(Operand) outputs;
    /// The address of a word that sums all that the pass saw. It is not declared, so it changes no plan.
    uvec2 witness;
    uint input_count;
    uint output_count;
    uint seed;
    uint delay_before_reading;
    uint delay_before_writing;
    uint width; ///< Of the attachments.
    uint height;
    uint leaves_gaps; ///< Half of the pixels keep what the attachments held.
};

WEFT_END

#endif
