#version 460
#include "roots.h"
WEFT_ROOT(ListRoot)

void main() {
    Material material = root.materials.at[gl_GlobalInvocationID.x];
    vec4 color = tex_lod(material.albedo, vec2(0.5), 0) * material.weight;
    if (is_bound(material.extra)) color += float(material.extra.at[0]);
    root.to.at[gl_GlobalInvocationID.x] = color;
}
