// The pages that follow the plan's order: passes with their times, and barriers with their reasons.
#pragma once

#include "inspector/inspected.hpp"

namespace weft::inspector {

/// GPU times in milliseconds, averaged so that they can be read.
struct SteadyTimes {
    struct Span {
        float start = 0;
        float end = 0;
    };

    void take_in(const GpuTimes& times);

    std::shared_ptr<const PlannedFrame> planned;
    Table<plan::PassId, Span> passes;
    float frame = 0;
};

void show_passes(const Inspected& inspected, const SteadyTimes& times);
void show_barriers(const Inspected& inspected);

} // namespace weft::inspector
