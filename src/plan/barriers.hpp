// Turns the dependencies and hand-overs within each queue into barriers. Waits cover those between queues.
#pragma once

#include "plan/queues.hpp"

namespace weft::plan {

/// Fills in `initialisations` and the batches' barriers.
void add_barriers(const FrameDescription& frame, const Graph& graph, const Clocks& clocks, Plan& plan);

} // namespace weft::plan
