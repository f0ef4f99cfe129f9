// Tests each object's box against the frustum and the depth pyramid. A workgroup makes one word of the set.
#version 460
#include "common.glsl"

WEFT_ROOT(CullRoot)
layout(local_size_x = objects_per_word) in;

shared uint word;

// `low` and `high` are in normalised device coordinates.
bool is_hidden(vec3 low, vec3 high) {
    vec2 size = vec2(root.depth_size);
    ivec2 first = ivec2(clamp((low.xy * 0.5 + 0.5) * size - 1.0, vec2(0), size - 1.0));
    ivec2 last = ivec2(clamp((high.xy * 0.5 + 0.5) * size + 1.0, vec2(0), size - 1.0));

    // The finest mip in which the box covers at most four texels each way.
    int mip = max(findMSB(max(last.x - first.x, last.y - first.y) / 3), 0);
    mip = min(mip, tex_mips(root.depth_pyramid) - 1);
    ivec2 edge = max(ivec2(root.depth_size) >> (mip + 1), 1) - 1;
    first = min(first >> (mip + 1), edge);
    last = min(last >> (mip + 1), edge);

    float farthest = 1.0;
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x)
            farthest = min(farthest, tex_fetch(root.depth_pyramid, ivec2(x, y), mip).r);
    return high.z * 1.001 < farthest; // The margin keeps a flat object from hiding itself.
}

bool is_visible(Mesh mesh, mat4 to_clip) {
    vec3 inside_low = vec3(-1), inside_high = vec3(-1); // The most by which any corner is inside each plane.
    vec3 low = vec3(1e30), high = vec3(-1e30);
    bool before_near_plane = false;
    for (int corner = 0; corner < 8; ++corner) {
        vec4 clip = to_clip * vec4(mix(mesh.low, mesh.high, notEqual(corner & ivec3(1, 2, 4), ivec3(0))), 1);
        inside_low = max(inside_low, clip.xyz + vec3(clip.ww, 0));
        inside_high = max(inside_high, clip.w - clip.xyz);
        before_near_plane = before_near_plane || clip.z >= clip.w;
        low = min(low, clip.xyz / clip.w);
        high = max(high, clip.xyz / clip.w);
    }
    if (root.test_frustum != 0 && any(lessThan(min(inside_low, inside_high), vec3(0)))) return false;
    return root.test_depth == 0 || before_near_plane || !is_hidden(low, high);
}

void main() {
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint instance = gl_GlobalInvocationID.x;
    uint bit = 1u << gl_LocalInvocationID.x;
    Mesh mesh = root.meshes.at[gl_WorkGroupID.y];

    if (gl_LocalInvocationID.x == 0) word = 0;
    barrier();
    bool candidate = instance < mesh.instance_count && (!is_bound(root.among) || (root.among.at[index] & bit) != 0);
    if (candidate && is_visible(mesh, root.world_to_clip * root.instances.at[instance])) atomicOr(word, bit);
    barrier();
    if (gl_LocalInvocationID.x == 0) root.visible.at[index] = word;
}
