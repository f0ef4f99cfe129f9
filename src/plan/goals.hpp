// Decides which schedules to try for a goal or a budget, and judges them by the memory that they really take.
#pragma once

#include "plan/queues.hpp"

namespace weft::plan {

/// A plan that lacks only its graph and barriers.
struct Layout {
    Plan plan{};
    Clocks clocks{};
};

/// If nothing fits the budget, this is the smallest found. It always aliases.
[[nodiscard]] Layout choose_layout(const FrameDescription& frame, const TaskGraph& graph,
                                   const PlanOptions& options);

} // namespace weft::plan
