#include "plan/pack.hpp"

#include "plan/random.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

/// As much as being sixteen times larger.
constexpr std::uint32_t max_promotion = 1024;

Bytes top_of(const Blocks& blocks, const Addresses& addresses) {
    Bytes top{};
    for (const BlockId id : blocks.ids()) top = std::max(top, addresses[id] + blocks[id].size);
    return top;
}

/// The most bytes alive in one batch, below which no top can be.
Bytes floor_of(const Blocks& blocks) {
    std::vector<Bytes> changes(blocks.back().batches.first + 1);
    for (const Block& block : blocks) {
        changes[block.batches.first] += block.size;
        if (block.batches.end() < changes.size()) changes[block.batches.end()] -= block.size;
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    return std::ranges::max(changes);
}

/// About 256 times the binary logarithm, and never smaller for a larger number.
std::int32_t logarithm(std::uint64_t number) {
    const int zeros = std::countl_zero(number);
    return (63 - zeros) * 256 + static_cast<std::int32_t>((number << zeros >> 55) & 255);
}

/// By size times the square of the lifetime: long-lived blocks make a level bed for the others.
Priorities first_priorities(const Blocks& blocks) {
    Priorities priorities(blocks.size());
    for (const BlockId id : blocks.ids())
        priorities[id] = 1 + logarithm(blocks[id].size.count) + 2 * logarithm(blocks[id].batches.count);
    return priorities;
}

} // namespace

// Squeaky-wheel optimisation (Joslin and Clements, 1999): the blocks that ended up highest gain priority.
Addresses pack(const Blocks& blocks, const AddressSpace& space, std::int64_t steps) {
    Priorities priorities = first_priorities(blocks);
    Addresses best = pack_skyline(blocks, space, priorities);
    if (blocks.size() == 1 || steps < std::ssize(blocks)) return best;

    const Bytes floor = floor_of(blocks);
    const Bytes good_enough = floor + floor / 128;
    Bytes best_top = top_of(blocks, best);
    Addresses latest = best;
    Random random(1);
    for (std::int64_t tries = steps / std::ssize(blocks); tries > 0 && best_top > good_enough; --tries) {
        const Bytes too_high = floor + (best_top - floor) / 2;
        for (const BlockId id : blocks.ids())
            if (latest[id] + blocks[id].size > too_high)
                priorities[id] += static_cast<std::int32_t>(random.below(max_promotion));
        latest = pack_skyline(blocks, space, priorities);
        if (const Bytes top = top_of(blocks, latest); top < best_top) {
            best_top = top;
            best = latest;
        }
    }
    return best;
}

Addresses pack_apart(const Blocks& blocks, const AddressSpace& space) {
    // The strictest alignments go first, which leaves the least padding.
    const auto laxity = [&](BlockId id) { return std::countl_zero(blocks[id].alignment.count); };
    Addresses addresses(blocks.size());
    Bytes top{};
    for (const BlockId id : sorted_by(blocks.ids(), 64, laxity)) {
        addresses[id] = space.fit(top, blocks[id]);
        top = addresses[id] + blocks[id].size;
    }
    return addresses;
}

} // namespace weft::plan
