#include "plan/place.hpp"

#include "plan/pack.hpp"
#include "plan/range_map.hpp"

namespace weft::plan {
namespace {

/// Resources that may share heaps.
struct Group {
    std::uint32_t type_bits = ~0U;
    bool dedicated = false;
    Blocks blocks{};
};

/// The placed resources by first batch.
std::vector<ResourceId> in_order_of_birth(const TaskGraph& graph, const Lifetimes& lifetimes,
                                          const Plan& plan) {
    return Lists<std::uint32_t, ResourceId>::gather(plan.batches.size(),
                                                    [&](auto add) {
                                                        for (const ResourceId id : lifetimes.ids())
                                                            if (!graph.users[id].empty())
                                                                add(lifetimes[id].first, id);
                                                    })
        .values();
}

/// Each resource joins the first group with which it has a memory type in common. No two groups have one,
/// so there are at most 32 to look through.
std::vector<Group> group_by_type(const FrameDescription& frame, std::span<const ResourceId> resources,
                                 const Lifetimes& lifetimes) {
    std::vector<Group> groups;
    std::vector<Group> dedicated;
    for (const ResourceId id : resources) {
        const MemoryNeeds& needs = frame.resources[id].memory;
        const Block block{id, needs.size, needs.alignment, lifetimes[id]};
        if (needs.dedicated) {
            dedicated.push_back({needs.type_bits, true, {block}});
            continue;
        }
        auto group = std::ranges::find_if(
            groups, [&](const Group& g) { return (g.type_bits & needs.type_bits) != 0; });
        if (group == groups.end()) group = groups.emplace(group);
        group->type_bits &= needs.type_bits;
        group->blocks.add(block);
    }
    std::ranges::move(dedicated, std::back_inserter(groups));
    return groups;
}

/// Among buffers, images take whole pages, so the two kinds share a page only where they share bytes.
void pad_images(const FrameDescription& frame, Blocks& blocks) {
    const auto is_image = [&](const Block& block) {
        return frame.resources[block.resource].kind == ResourceKind::image;
    };
    if (frame.limits.granularity == Bytes{1} || std::ranges::all_of(blocks, is_image)) return;
    for (Block& block : blocks) {
        if (!is_image(block)) continue;
        block.size = align_up(block.size, frame.limits.granularity);
        block.alignment = std::max(block.alignment, frame.limits.granularity);
    }
}

void add_heaps(const FrameDescription& frame, const Group& group, const AddressSpace& space,
               const Addresses& addresses, Plan& plan) {
    std::vector<HeapId> heap_ids(space.heap(std::ranges::max(addresses)) + 1, no_heap);
    for (const BlockId id : addresses.ids()) {
        const Block& block = group.blocks[id];
        HeapId& heap_id = heap_ids[space.heap(addresses[id])];
        if (heap_id == no_heap)
            heap_id = plan.heaps.add({.type_bits = group.type_bits, .dedicated = group.dedicated});
        const Bytes offset = space.offset(addresses[id]);
        const Bytes size = frame.resources[block.resource].memory.size;
        Heap& heap = plan.heaps[heap_id];
        heap.size = std::max(heap.size, offset + size);
        heap.alignment = std::max(heap.alignment, block.alignment);
        plan.placements[block.resource] = {heap_id, offset};
        plan.unaliased_bytes += size;
    }
}

/// The occupants of any one byte are ordered, so the order of birth is the order in which they hold it.
void add_handovers(const Blocks& blocks, const Addresses& addresses, Plan& plan) {
    constexpr BlockId nobody{~0U};
    RangeMap<int, BlockId> holders(1, nobody);
    Table<BlockId, BlockId> last_heir(blocks.size(), nobody);
    for (const BlockId id : blocks.ids()) {
        const Interval bytes{addresses[id].count, (addresses[id] + blocks[id].size).count};
        holders.all_of(0, bytes, [&](Interval, BlockId holder) {
            if (holder != nobody && std::exchange(last_heir[holder], id) != id)
                plan.handovers.push_back({blocks[holder].resource, blocks[id].resource});
            return true;
        });
        holders.assign(0, bytes, id);
    }
}

} // namespace

void place(const FrameDescription& frame, const TaskGraph& graph, const Lifetimes& lifetimes,
           PlaceOptions options, Plan& plan) {
    const std::vector<ResourceId> resources = in_order_of_birth(graph, lifetimes, plan);
    plan.placements.resize(frame.resources.size());
    for (Group& group : group_by_type(frame, resources, lifetimes)) {
        Blocks& blocks = group.blocks;
        pad_images(frame, blocks);
        const AddressSpace space(frame.limits.max_allocation,
                                 std::ranges::max(blocks, {}, &Block::alignment).alignment);
        const std::int64_t steps = options.steps * std::ssize(blocks) / std::ssize(resources);
        const Addresses addresses = options.alias ? pack(blocks, space, steps) : pack_apart(blocks, space);
        add_heaps(frame, group, space, addresses, plan);
        add_handovers(blocks, addresses, plan);
    }
    for (const Heap& heap : plan.heaps) plan.bytes += heap.size;
}

} // namespace weft::plan
