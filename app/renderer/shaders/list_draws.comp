// Turns a set of objects into one instanced draw for each mesh, with its arguments and its root. A prefix
// sum keeps the instances in order: appending with an atomic would let depth ties differ from run to run.
#version 460
#include "common.glsl"

WEFT_ROOT(ListDrawsRoot)
layout(local_size_x = 64) in;

shared uint counts[gl_WorkGroupSize.x];

uint load_word(uint mesh, uint word) {
    uint index = mesh * root.words_per_mesh + word;
    return root.objects.at[index] & (is_bound(root.except) ? ~root.except.at[index] : ~0u);
}

void write_draw(uint index, uint instance_count) {
    Mesh mesh = root.meshes.at[index];
    uvec2 instances = address_plus(uvec2(root.visible_instances), 4 * index * root.instances_per_mesh);
    root.arguments.at[index] = IndexedDrawArguments(mesh.index_count, instance_count, mesh.first_index, 0, 0);
    root.draws.at[index] = DrawRoot(root.geometry, WEFT_READ(uint)(instances), root.world_to_clip,
                                    root.materials.at[mesh.material], root.noise_seed);
}

void main() {
    uint mesh = gl_WorkGroupID.x;
    uint thread = gl_LocalInvocationID.x;
    uint share = (root.words_per_mesh + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    uint first = thread * share;
    uint end = min(first + share, root.words_per_mesh);

    uint count = 0;
    for (uint word = first; word < end; ++word) count += bitCount(load_word(mesh, word));
    counts[thread] = count;
    barrier();

    uint slot = 0;
    for (uint earlier = 0; earlier < thread; ++earlier) slot += counts[earlier];
    for (uint word = first; word < end; ++word)
        for (uint bits = load_word(mesh, word); bits != 0; bits &= bits - 1)
            root.visible_instances.at[mesh * root.instances_per_mesh + slot++] = word * objects_per_word + findLSB(bits);

    if (thread == gl_WorkGroupSize.x - 1) write_draw(mesh, slot);
}
