// Finds the raster passes that can share a rendering scope.
#pragma once

#include "plan/tasks.hpp"

namespace weft::plan {

/// For each pass, the dependencies that end at it.
using Incoming = Table<PassId, std::span<const Dependency>>;

/// Adds a task for each scope and each other live pass. Returns every pass's task, `no_task` if it is culled.
[[nodiscard]] Table<PassId, TaskId> group_passes(const FrameDescription& frame, const Graph& graph,
                                                 const Incoming& incoming, Sharing sharing,
                                                 Table<TaskId, Task>& tasks);

} // namespace weft::plan
