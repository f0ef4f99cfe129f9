// The best-fit heuristic for strip packing (Burke, Kendall and Whitwell, 2004; for memory, Sekiyama and
// others, 2018), with happens-before in place of a time axis. A line sweeps up through the addresses. The
// blocks that it crosses share a byte, so they form a chain in which each follows the one before. Whenever
// some end, the gaps that they leave in the chain are filled with unplaced blocks.
#include "plan/pack.hpp"
#include "plan/stock.hpp"

#include <algorithm>
#include <queue>

namespace weft::plan {
namespace {

class Skyline {
public:
    Skyline(const Blocks& blocks, const AddressSpace& space, const Priorities& priorities)
        : blocks_(blocks), space_(space), stock_(blocks, priorities), addresses_(blocks.size()),
          links_(blocks.size() + 1) {}

    Addresses run() && {
        fill_after(no_block);
        std::vector<BlockId> gaps;
        while (!tops_.empty()) {
            height_ = tops_.top().first;
            // Blocks that end together leave the chain from left to right, so each gap is named once.
            for (gaps.clear(); !tops_.empty() && tops_.top().first == height_; tops_.pop()) {
                const auto [left, right] = links(tops_.top().second);
                link(left, right);
                if (gaps.empty() || gaps.back() != left) gaps.push_back(left);
            }
            for (const BlockId left : gaps) fill_after(left);
        }
        return std::move(addresses_);
    }

private:
    struct Links {
        BlockId left = no_block;
        BlockId right = no_block;
    };
    using Top = std::pair<Bytes, BlockId>;

    /// The chain is a ring through `no_block`, whose index wraps to zero.
    Links& links(BlockId id) { return links_[std::to_underlying(id) + 1U]; }

    void link(BlockId left, BlockId right) {
        links(left).right = right;
        links(right).left = left;
    }

    void fill_after(BlockId left) {
        const BlockId end = links(left).right;
        for (;;) {
            const BlockId right = links(left).right;
            if (const BlockId id = stock_.take_between(left, right); id != no_block) {
                addresses_[id] = space_.fit(height_, blocks_[id]);
                tops_.emplace(addresses_[id] + blocks_[id].size, id);
                link(left, id);
                link(id, right);
            } else if (right == end) {
                return;
            } else {
                left = right;
            }
        }
    }

    const Blocks& blocks_;
    const AddressSpace& space_;
    Stock stock_;
    Addresses addresses_;
    std::vector<Links> links_;
    std::priority_queue<Top, std::vector<Top>, std::greater<>> tops_;
    Bytes height_{};
};

} // namespace

Addresses pack_skyline(const Blocks& blocks, const AddressSpace& space, const Priorities& priorities) {
    return Skyline(blocks, space, priorities).run();
}

} // namespace weft::plan
