#pragma once

#include "resources/spirv.hpp"

#include <unordered_set>

namespace weft::detail::spirv {

/// Finds a write through a read-only pointer, or a read through a write-only one. GLSL compilers let both
/// pass, and the graph would not know of the access.
class PointerUses {
public:
    struct Abuse {
        Id block; ///< The type that the pointer points to.
        bool writes;
    };

    /// Takes every instruction in order; `in` are its operands.
    void read(Op op, std::span<const std::uint32_t> in);
    [[nodiscard]] std::optional<Abuse> abuse() const { return abuse_; }

private:
    void access(Id pointer, bool reads, bool writes);

    std::unordered_set<Id> read_only_blocks_;
    std::unordered_set<Id> write_only_blocks_;
    std::unordered_map<Id, Id> pointer_types_; // To such a block.
    std::unordered_map<Id, Id> pointers_;      // Values that point to, or into, such a block.
    std::optional<Abuse> abuse_;
};

} // namespace weft::detail::spirv
