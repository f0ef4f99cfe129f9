// Lowers the peak of a schedule by moving tasks.
#pragma once

#include "plan/levels.hpp"

namespace weft::plan {

/// Returns the levels with the lowest peak seen in about `steps` steps, or fewer if it makes no progress.
/// They stay within `limit`, as `start` must be.
[[nodiscard]] Levels lower_peak(const TaskGraph& graph, Levels start, Length limit, std::int64_t steps);

} // namespace weft::plan
