// The steps of `analyse`, and the checks of `make_plan`.
#pragma once

#include <weft/plan.hpp>

namespace weft::plan {

/// Refuses ranges that are empty or out of bounds, accesses that do not suit, and reads of nothing.
[[nodiscard]] Result<> check_uses(const FrameDescription& frame);

/// Refuses needs that no heap can meet. After it, no sum of sizes and alignments overflows.
[[nodiscard]] Result<> check_memory(const FrameDescription& frame, const Graph& graph);

/// Fills in `live` and `Contents::after`.
void cull(const FrameDescription& frame, Graph& graph);

/// Fills in `dependencies` and `Contents::before`.
[[nodiscard]] Result<> find_dependencies(const FrameDescription& frame, Graph& graph);

} // namespace weft::plan
