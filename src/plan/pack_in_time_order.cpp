#include "plan/pack.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace weft::plan {
namespace {

/// A best-fit allocator over the addresses from `base` on.
class Allocator {
public:
    Allocator(const AddressSpace& space, Bytes base) : space_(space), top_(base) {}

    Bytes allocate(const Block& block) {
        auto candidate = by_size_.lower_bound({block.size, Bytes{}});
        // Alignment can spoil a gap that is large enough; trying them all would be quadratic.
        for (int tries = 0; tries < 8 && candidate != by_size_.end(); ++tries, ++candidate) {
            const ByteRange gap{candidate->second, candidate->first};
            const Bytes address = space_.fit(gap.offset, block);
            if (address + block.size > gap.end()) continue;
            remove(by_offset_.find(gap.offset));
            insert(gap.offset, address);
            insert(address + block.size, gap.end());
            return address;
        }
        const Bytes address = space_.fit(top_, block);
        insert(top_, address);
        top_ = address + block.size;
        return address;
    }

    void free(Bytes begin, Bytes end) {
        auto next = by_offset_.lower_bound(begin);
        if (next != by_offset_.end() && next->first == end) {
            end = next->second;
            next = remove(next);
        }
        if (next != by_offset_.begin() && std::prev(next)->second == begin) {
            begin = std::prev(next)->first;
            remove(std::prev(next));
        }
        if (end == top_)
            top_ = begin;
        else
            insert(begin, end);
    }

private:
    using Gaps = std::map<Bytes, Bytes>;

    void insert(Bytes begin, Bytes end) {
        if (begin == end) return;
        by_offset_.emplace(begin, end);
        by_size_.emplace(end - begin, begin);
    }
    Gaps::iterator remove(Gaps::iterator gap) {
        by_size_.erase({gap->second - gap->first, gap->first});
        return by_offset_.erase(gap);
    }

    const AddressSpace& space_;
    Bytes top_;                                 ///< Everything from here on is free.
    Gaps by_offset_;                            ///< Begin and end.
    std::set<std::pair<Bytes, Bytes>> by_size_; ///< Size and begin.
};

/// Blocks that stay on one queue are pooled by queue, where each is free as soon as its last batch is over.
/// The last pool holds the others.
std::size_t pool_of(const Lifetime& lifetime) {
    if (std::ranges::count(lifetime.dead, 0U) != queue_count - 1) return queue_count;
    return std::ranges::max_element(lifetime.dead) - lifetime.dead.begin();
}

} // namespace

Addresses pack_in_time_order(const Blocks& blocks, const AddressSpace& space) {
    const auto pools = Lists<std::size_t, BlockId>::gather(queue_count + 1, [&](auto add) {
        for (const BlockId id : blocks.ids()) add(pool_of(blocks[id].lifetime), id);
    });
    const std::uint32_t last_birth = blocks.back().lifetime.first;
    Addresses addresses(blocks.size());
    Bytes top{};
    for (const std::size_t pool : pools.ids()) {
        const auto freed_at = Lists<std::uint32_t, BlockId>::gather(last_birth + 1, [&](auto add) {
            for (const BlockId id : pools[pool]) {
                const Lifetime& lifetime = blocks[id].lifetime;
                const std::uint32_t end = pool < queue_count ? lifetime.dead[pool] : lifetime.last + 1;
                if (end <= last_birth) add(end, id);
            }
        });
        Allocator allocator(space, top);
        std::uint32_t now = 0;
        for (const BlockId id : pools[pool]) {
            for (; now <= blocks[id].lifetime.first; ++now)
                for (const BlockId dead : freed_at[now])
                    allocator.free(addresses[dead], addresses[dead] + blocks[dead].size);
            addresses[id] = allocator.allocate(blocks[id]);
            top = std::max(top, addresses[id] + blocks[id].size);
        }
    }
    return addresses;
}

} // namespace weft::plan
