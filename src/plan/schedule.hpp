// Gives every task a level above those of its predecessors.
#pragma once

#include "plan/tasks.hpp"

namespace weft::plan {

[[nodiscard]] Levels schedule(const TaskGraph& graph, const PlanOptions& options);

} // namespace weft::plan
