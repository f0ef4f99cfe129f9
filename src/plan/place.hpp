// Puts the transients into heaps.
#pragma once

#include "plan/queues.hpp"

namespace weft::plan {

struct PlaceOptions {
    bool alias = true;
    std::int64_t steps = 0; ///< To spend on looking for a tighter fit.
};

/// Sets `heaps`, `placements`, `handovers` and the byte counts.
void place(const FrameDescription& frame, const TaskGraph& graph, const Clocks& clocks, PlaceOptions options,
           Plan& plan);

} // namespace weft::plan
