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

Block make_block(const FrameDescription& frame, const TaskGraph& graph, const Clocks& clocks,
                 const Plan& plan, ResourceId id) {
    const MemoryNeeds& needs = frame.resources[id].memory;
    Block block{.resource = id, .size = needs.size, .alignment = needs.alignment, .born = {{~0U, ~0U, ~0U}}};
    std::uint32_t first = ~0U;
    for (const TaskId task : graph.users[id]) {
        const BatchId batch = plan.batch_of[graph.passes[task].front()];
        for (std::size_t queue = 0; queue < queue_count; ++queue)
            block.born[queue] = std::min(block.born[queue], clocks[batch][queue]);
        std::uint32_t& dead = block.dead.at(graph.tasks[task].queue);
        dead = std::max(dead, std::to_underlying(batch) + 1);
        first = std::min(first, std::to_underlying(batch));
    }
    block.batches = {first, std::ranges::max(block.dead) - first};
    return block;
}

/// One for each resource that has users, by first batch.
std::vector<Block> make_blocks(const FrameDescription& frame, const TaskGraph& graph, const Clocks& clocks,
                               const Plan& plan) {
    std::vector<Block> blocks;
    blocks.reserve(frame.resources.size());
    for (const ResourceId id : frame.resources.ids())
        if (!graph.users[id].empty()) blocks.push_back(make_block(frame, graph, clocks, plan, id));
    return sorted_by(blocks, plan.batches.size(), [](const Block& block) { return block.batches.first; });
}

/// Each resource joins the first group with which it has a memory type in common. No two groups have one,
/// so there are at most 32 to look through.
std::vector<Group> group_by_type(const FrameDescription& frame, std::span<const Block> blocks) {
    std::vector<Group> groups(1);
    groups.front().blocks.reserve(blocks.size()); // Most frames need no other.
    std::vector<Group> dedicated;
    for (const Block& block : blocks) {
        const MemoryNeeds& needs = frame.resources[block.resource].memory;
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
    if (groups.front().blocks.empty()) return dedicated;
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
    RangeMap<int, BlockId> holders(1, no_block);
    Table<BlockId, BlockId> last_heir(blocks.size(), no_block);
    for (const BlockId id : blocks.ids()) {
        const Interval bytes{addresses[id].count, (addresses[id] + blocks[id].size).count};
        holders.all_of(0, bytes, [&](Interval, BlockId holder) {
            if (holder != no_block && std::exchange(last_heir[holder], id) != id)
                plan.handovers.push_back({blocks[holder].resource, blocks[id].resource});
            return true;
        });
        holders.assign(0, bytes, id);
    }
}

} // namespace

void place(const FrameDescription& frame, const TaskGraph& graph, const Clocks& clocks, PlaceOptions options,
           Plan& plan) {
    const std::vector<Block> all_blocks = make_blocks(frame, graph, clocks, plan);
    plan.heaps.clear();
    plan.handovers.clear();
    plan.handovers.reserve(2 * all_blocks.size());
    plan.placements.assign(frame.resources.size(), {});
    plan.bytes = plan.unaliased_bytes = {};
    for (Group& group : group_by_type(frame, all_blocks)) {
        Blocks& blocks = group.blocks;
        pad_images(frame, blocks);
        const AddressSpace space(frame.limits.max_allocation,
                                 std::ranges::max(blocks, {}, &Block::alignment).alignment);
        const std::int64_t steps = options.steps * std::ssize(blocks) / std::ssize(all_blocks);
        const Addresses addresses = options.alias ? pack(blocks, space, steps) : pack_apart(blocks, space);
        add_heaps(frame, group, space, addresses, plan);
        add_handovers(blocks, addresses, plan);
    }
    for (const Heap& heap : plan.heaps) plan.bytes += heap.size;
}

} // namespace weft::plan
