#version 460
#include "roots.h"
WEFT_ROOT(CullRoot)

layout(local_size_x = 64) in;

void main() {
    if (gl_GlobalInvocationID.x >= root.tile_count) return;
    Tile tile = root.tiles.at[gl_GlobalInvocationID.x];
    vec2 offset = (tile.position - root.camera) * root.zoom;
    if (any(greaterThan(abs(offset), vec2(1 + root.zoom / 2)))) return;

    uint slot = atomicAdd(root.draw_count.at[0], 1);
    root.draws.at[slot] = IndexedDrawArguments(6, 1, 0, 0, 0);
    root.draw_roots.at[slot] = TileRoot(root.vertices, offset, root.zoom, tile.color);
}
