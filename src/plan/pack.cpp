#include "plan/pack.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

using Rivals = Lists<BlockId, BlockId>;

/// For each block, those whose lifetimes overlap its own; nothing if that takes more than `most` tests.
std::optional<Rivals> find_rivals(const Blocks& blocks, std::int64_t most) {
    std::vector<std::pair<BlockId, BlockId>> pairs;
    for (std::uint32_t a = 0; a < blocks.size(); ++a) {
        const Lifetime& lifetime = blocks[BlockId{a}].lifetime;
        for (std::uint32_t b = a + 1; b < blocks.size() && blocks[BlockId{b}].lifetime.first <= lifetime.last;
             ++b) {
            if (--most < 0) return std::nullopt;
            if (overlap(lifetime, blocks[BlockId{b}].lifetime)) pairs.emplace_back(BlockId{a}, BlockId{b});
        }
    }
    return Rivals::gather(blocks.size(), [&](auto add) {
        for (const auto& [a, b] : pairs) {
            add(a, b);
            add(b, a);
        }
    });
}

Addresses first_fit(const Blocks& blocks, const AddressSpace& space, const Rivals& rivals,
                    std::span<const BlockId> order) {
    constexpr Bytes unplaced{~0ULL};
    Addresses addresses(blocks.size(), unplaced);
    std::vector<ByteRange> taken;
    for (const BlockId id : order) {
        taken.clear();
        for (const BlockId rival : rivals[id])
            if (addresses[rival] != unplaced) taken.push_back({addresses[rival], blocks[rival].size});
        std::ranges::sort(taken, {}, &ByteRange::offset);
        Bytes address{};
        for (const ByteRange& range : taken) {
            if (address + blocks[id].size <= range.offset) break;
            if (address < range.end()) address = space.fit(range.end(), blocks[id]);
        }
        addresses[id] = address;
    }
    return addresses;
}

} // namespace

Addresses pack(const Blocks& blocks, const AddressSpace& space, std::int64_t steps) {
    const std::optional<Rivals> rivals = find_rivals(blocks, steps + 64 * std::ssize(blocks));
    if (!rivals) return pack_in_time_order(blocks, space);
    std::vector<BlockId> order;
    for (const BlockId id : blocks.ids()) order.push_back(id);
    std::ranges::stable_sort(order, std::greater{}, [&](BlockId id) { return blocks[id].size; });
    return first_fit(blocks, space, *rivals, order);
}

Addresses pack_apart(const Blocks& blocks, const AddressSpace& space) {
    Addresses addresses(blocks.size());
    Bytes top{};
    for (const BlockId id : blocks.ids()) {
        addresses[id] = space.fit(top, blocks[id]);
        top = addresses[id] + blocks[id].size;
    }
    return addresses;
}

} // namespace weft::plan
