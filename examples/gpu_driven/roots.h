#include <weft/shared.h>

WEFT_BEGIN(demo)
struct Tile {
    vec2 position;
    vec4 color;
};
WEFT_ELEMENT(Tile)

// The root of one draw. The GPU writes these.
struct TileRoot {
    WEFT_READ(vec2) vertices;
    vec2 offset;
    float scale;
    vec4 color;
};
WEFT_ELEMENT(TileRoot)

struct CullRoot {
    WEFT_READ(Tile) tiles;
    WEFT_READ(vec2) vertices;
    WEFT_WRITE(IndexedDrawArguments) draws;
    WEFT_WRITE(TileRoot) draw_roots;
    WEFT_UPDATE(uint) draw_count;
    uint tile_count;
    vec2 camera;
    float zoom;
};
WEFT_END
