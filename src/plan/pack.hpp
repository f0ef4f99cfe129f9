// Gives blocks addresses, so that two share bytes only if one follows the other.
#pragma once

#include "plan/blocks.hpp"

namespace weft::plan {

/// Tries for the lowest top. It makes one attempt, and more while they place no more than `steps` blocks.
[[nodiscard]] Addresses pack(const Blocks& blocks, const AddressSpace& space, std::int64_t steps);

/// One attempt: fills memory from the bottom up, with the block of highest priority that fits each gap.
[[nodiscard]] Addresses pack_skyline(const Blocks& blocks, const AddressSpace& space,
                                     const Priorities& priorities);

/// No two blocks share bytes.
[[nodiscard]] Addresses pack_apart(const Blocks& blocks, const AddressSpace& space);

} // namespace weft::plan
