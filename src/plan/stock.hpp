// The blocks that have no address yet, as a tree that finds the best one to put between two others.
#pragma once

#include "plan/blocks.hpp"

namespace weft::plan {

class Stock {
public:
    Stock(const Blocks& blocks, const Priorities& priorities);

    /// Removes and returns the block of highest priority that can follow `left` and precede `right`, or
    /// `no_block` if there is none. Either neighbour may be `no_block`.
    BlockId take_between(BlockId left, BlockId right);

private:
    /// Births, negated deaths and the priority. In every place more is better, so a block qualifies if all
    /// its keys reach some least values, and a node need only hold the maxima of the blocks below it.
    using Keys = std::array<std::int32_t, 8>;

    static constexpr int fan_bits = 3;
    static constexpr std::uint32_t fan = 1U << fan_bits;
    using Node = std::array<Keys, fan>;

    struct Query {
        Keys least{};
        BlockId best = no_block;
        int visits = 0;
    };

    void search(std::size_t tier, std::uint32_t node, Query& query) const;
    void summarise(std::size_t tier, std::uint32_t node);

    const Blocks& blocks_;
    std::vector<std::vector<Node>> tiers_; ///< The first holds the blocks, the last only the root.
};

} // namespace weft::plan
