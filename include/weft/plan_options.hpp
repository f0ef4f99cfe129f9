// What the planner is asked to aim for.
#pragma once

#include <weft/units.hpp>

#include <optional>

namespace weft {

enum class Goal : std::uint8_t {
    balanced, ///< The least memory found with no more batches than the declared order needs.
    fastest,  ///< No more batches than the critical path, and the least memory found within that.
    smallest, ///< The least memory that a bounded search finds, whatever the batches.
    declared, ///< The passes stay in the order in which they were declared.
};

struct PlanOptions {
    Goal goal = Goal::balanced;
    /// Asks for the fewest batches found that fit, or `over_budget`. `declared` still keeps its order.
    std::optional<Bytes> budget{};
    /// Off, no two transients share bytes. The schedule stays the same.
    bool alias = true;
    /// Replaces the goal with a random legal order, one pass a batch, to expose undeclared dependencies.
    std::optional<std::uint64_t> shuffle_seed{};

    bool operator==(const PlanOptions&) const = default;
};

} // namespace weft
