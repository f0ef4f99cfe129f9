// Gives every task a level above those of its predecessors, so that few bytes are alive at once.
#pragma once

#include "plan/levels.hpp"

namespace weft::plan {

/// The levels with the lowest peak found, with `steps` to spend on searching. `limit` must admit the
/// declared levels, or else the critical path with any number of batches.
[[nodiscard]] Levels schedule(const TaskGraph& graph, Length limit, std::int64_t steps);

} // namespace weft::plan
