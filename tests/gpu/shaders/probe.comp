#version 460
#include "roots.h"
WEFT_ROOT(ProbeRoot)

void main() {
    root.to.at[0] = tex_lod(root.flat_texture, root.at.xy, root.lod);
    root.to.at[1] = tex_lod(root.array, root.at, root.lod);
    root.to.at[2] = tex_lod(root.volume, root.at, root.lod);
    root.to.at[3] = tex_lod(root.cube, root.at, root.lod);
    root.to.at[4] = vec4(tex_fetch(root.integers, ivec2(0)));
    img_store(root.scribbled, ivec2(0), vec4(0, 1, 0, 1));
}
