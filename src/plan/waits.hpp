// Two refinements of a schedule that concern waits rather than levels.
#pragma once

#include "plan/levels.hpp"
#include "plan/queues.hpp"

namespace weft::plan {

/// Moves the tasks that wait for something outside the frame as late as they can go without adding a batch
/// or lengthening a lifetime, so that the rest of the frame is not held up.
void postpone_outside_waits(const TaskGraph& graph, Levels& levels);

/// A large resource that another queue has used stays alive until the graphics queue next waits for that
/// one, which can be much later than its last level. These waits end such lives on time.
[[nodiscard]] std::vector<ExtraWait> find_releasing_waits(const TaskGraph& graph, const Levels& levels);

} // namespace weft::plan
