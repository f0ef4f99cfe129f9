#include "plan/stock.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

constexpr std::size_t priority = 7; ///< Its place among the keys.
constexpr Clock forever{{INT32_MAX, INT32_MAX, INT32_MAX}};

/// A search settles for what it has after this many nodes, which few come near.
constexpr int max_visits = 64;

constexpr auto make_keys(const Clock& born, const Clock& dead, std::int32_t rank) {
    const auto key = [](std::uint32_t batch) { return static_cast<std::int32_t>(batch); };
    return std::array{
        key(born[0]), key(born[1]), key(born[2]), -key(dead[0]), -key(dead[1]), -key(dead[2]), 0, rank};
}

constexpr auto no_keys = make_keys({}, forever, 0);

} // namespace

Stock::Stock(const Blocks& blocks, const Priorities& priorities) : blocks_(blocks) {
    Node empty;
    empty.fill(no_keys);
    std::size_t count = blocks.size();
    do {
        count = (count + fan - 1) / fan;
        tiers_.emplace_back(count, empty);
    } while (count > 1);

    for (const BlockId id : blocks.ids()) {
        const std::uint32_t index = std::to_underlying(id);
        tiers_[0][index / fan][index % fan] = make_keys(blocks[id].born, blocks[id].dead, priorities[id]);
    }
    for (std::size_t tier = 0; tier + 1 < tiers_.size(); ++tier)
        for (std::uint32_t node = 0; node < tiers_[tier].size(); ++node) summarise(tier, node);
}

BlockId Stock::take_between(BlockId left, BlockId right) {
    // Blocks are in order of birth, so the search can start at the lowest node that spans the two.
    const std::uint32_t first = left == no_block ? 0 : std::to_underlying(left) + 1;
    const auto end =
        static_cast<std::uint32_t>(right == no_block ? blocks_.size() : std::to_underlying(right));
    if (first == end) return no_block;
    const std::size_t start = (std::bit_width((first ^ (end - 1)) | 1) - 1) / fan_bits;
    Query query{.least = make_keys(left == no_block ? Clock{} : blocks_[left].dead,
                                   right == no_block ? forever : blocks_[right].born, 1)};
    search(start, first >> (start * fan_bits) >> fan_bits, query);
    if (query.best == no_block) return no_block;

    std::uint32_t index = std::to_underlying(query.best);
    tiers_[0][index / fan][index % fan] = no_keys;
    for (std::size_t tier = 0; tier + 1 < tiers_.size(); ++tier) summarise(tier, index /= fan);
    return query.best;
}

// Branch and bound, the most promising child first. It recurses once a tier.
void Stock::search(std::size_t tier, std::uint32_t node, Query& query) const {
    // A bid is a priority with the child's number below it, or zero. Loops without branches vectorise.
    std::array<std::int64_t, fan> bids{};
    const Keys least = query.least;
    for (std::uint32_t child = 0; child < fan; ++child) {
        const Keys& keys = tiers_[tier][node][child];
        std::int32_t short_of = 0;
        for (std::size_t place = 0; place < keys.size(); ++place)
            short_of |= -std::int32_t{keys[place] < least[place]};
        bids[child] = std::int64_t{keys[priority] & ~short_of} * fan + child;
    }
    for (++query.visits; query.visits <= max_visits;) {
        std::int64_t bid = 0;
        for (const std::int64_t other : bids) bid = std::max(bid, other);
        const auto rank = static_cast<std::int32_t>(bid >> fan_bits);
        const auto child = static_cast<std::uint32_t>(bid) % fan;
        if (rank < query.least[priority]) return;
        if (tier == 0) {
            query.best = BlockId{node * fan + child};
            query.least[priority] = rank + 1;
            return;
        }
        bids[child] = 0;
        search(tier - 1, node * fan + child, query);
    }
}

void Stock::summarise(std::size_t tier, std::uint32_t node) {
    Keys most = no_keys;
    for (const Keys& keys : tiers_[tier][node])
        for (std::size_t place = 0; place < keys.size(); ++place)
            most[place] = std::max(most[place], std::int32_t{keys[place]});
    tiers_[tier + 1][node / fan][node % fan] = most;
}

} // namespace weft::plan
