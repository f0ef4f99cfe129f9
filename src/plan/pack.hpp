// Gives blocks addresses, so that two share bytes only if their lifetimes do not overlap.
#pragma once

#include "plan/lifetimes.hpp"

namespace weft::plan {

enum class BlockId : std::uint32_t {};

struct Block {
    ResourceId resource{};
    Bytes size{};
    Bytes alignment{};
    Lifetime lifetime{};
};

using Blocks = Table<BlockId, Block>; ///< In order of `Lifetime::first`.
using Addresses = Table<BlockId, Bytes>;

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

/// Tries for the lowest top. After the first attempt, it makes more until `steps` are spent.
[[nodiscard]] Addresses pack(const Blocks& blocks, const AddressSpace& space, std::int64_t steps);

/// Allocates and frees in order of time. It wastes more than `pack`, but takes n log n steps however many
/// blocks are alive together.
[[nodiscard]] Addresses pack_in_time_order(const Blocks& blocks, const AddressSpace& space);

/// No two blocks share bytes.
[[nodiscard]] Addresses pack_apart(const Blocks& blocks, const AddressSpace& space);

} // namespace weft::plan
