// What packing works on: sizes with lifetimes, and the addresses that they can have.
#pragma once

#include "plan/queues.hpp"

namespace weft::plan {

enum class BlockId : std::uint32_t {};
inline constexpr BlockId no_block{~0U};

/// One block can follow another in the same bytes if its `born` includes the other's `dead`.
struct Block {
    ResourceId resource{};
    Bytes size{};
    Bytes alignment{};
    Clock born{};    ///< What is finished before any use starts.
    Clock dead{};    ///< What has to finish for every use to be over.
    Range batches{}; ///< From the first use to the last, in the plan's list.
};

using Blocks = Table<BlockId, Block>; ///< By first batch.
using Addresses = Table<BlockId, Bytes>;
using Priorities = Table<BlockId, std::int32_t>; ///< Positive.

/// Heaps of a limited size, laid end to end so that one number names a heap and an offset in it.
class AddressSpace {
public:
    /// `alignment` is the largest of any block.
    AddressSpace(Bytes max_heap, Bytes alignment)
        : max_heap_(std::min(max_heap, Bytes{1ULL << 62})),
          shift_(std::bit_width(std::max(max_heap_, alignment).count - 1)) {}

    [[nodiscard]] std::uint64_t heap(Bytes address) const { return address.count >> shift_; }
    [[nodiscard]] Bytes offset(Bytes address) const { return {address.count & (stride().count - 1)}; }

    /// The first address from `lowest` on at which the block is aligned, and within a heap or at its start.
    [[nodiscard]] Bytes fit(Bytes lowest, const Block& block) const {
        const Bytes address = align_up(lowest, block.alignment);
        return offset(address) + block.size <= max_heap_ ? address : align_up(address, stride());
    }

private:
    [[nodiscard]] Bytes stride() const { return {1ULL << shift_}; }

    Bytes max_heap_;
    int shift_;
};

} // namespace weft::plan
