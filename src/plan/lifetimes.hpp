// When each transient is in use, in terms of what happens before what.
#pragma once

#include "plan/queues.hpp"

namespace weft::plan {

struct Lifetime {
    Clock born{}; ///< What is finished before every use.
    Clock dead{}; ///< What has to finish for every use to be over.
    /// Batch ids that span it generously: lifetimes whose [first, last] are apart never overlap.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

inline bool overlap(const Lifetime& a, const Lifetime& b) {
    return !a.born.includes(b.dead) && !b.born.includes(a.dead);
}

/// Meaningful only for resources that have users.
using Lifetimes = Table<ResourceId, Lifetime>;

[[nodiscard]] Lifetimes find_lifetimes(const TaskGraph& graph, const Plan& plan, const Clocks& clocks);

} // namespace weft::plan
