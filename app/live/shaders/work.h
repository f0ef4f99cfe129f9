// The root of the passes of `weft bench`.
#ifndef APP_WORK_H
#define APP_WORK_H

#include <weft/shared.h>

WEFT_BEGIN(weft::app)

struct WorkRoot {
    WEFT_READ(texture2D) textures[4];
    WEFT_READ(uint) buffers[2];
    WEFT_OVERWRITE(image2D) image;
    WEFT_OVERWRITE(uint) written;
    WEFT_UPDATE(uint) updated;
    uvec2 size; ///< Of the grid of threads or pixels that work.
    uint texture_count;
    uint image_count;
    uint read_words; ///< Of the smaller of `buffers`.
    uint written_words;
    uint updated_words;
    float time;
};

WEFT_END

#endif
