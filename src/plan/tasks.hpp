// The frame as the scheduler sees it: what moves as one, what must come first, and what it keeps alive.
#pragma once

#include "plan/lists.hpp"

#include <weft/plan.hpp>

namespace weft::plan {

/// A live pass, or the passes of one rendering scope. Ids follow the declared order, and a task's
/// predecessors have lower ids.
enum class TaskId : std::uint32_t {};
inline constexpr TaskId no_task{~0U};

/// Time in a schedule. The tasks of one level and queue make a batch.
using Level = std::int32_t;
using Levels = Table<TaskId, Level>;

struct Task {
    Queue queue = Queue::graphics;
    bool waits = false;
    bool signals = false;
};

struct TaskGraph {
    Table<TaskId, Task> tasks{};
    Lists<TaskId, PassId> passes{};
    Lists<TaskId, TaskId> predecessors{};
    Lists<TaskId, TaskId> successors{};
    Lists<TaskId, ResourceId> transients{};
    Lists<ResourceId, TaskId> users{}; ///< None for imports.
    Table<ResourceId, Bytes> sizes{};  ///< Zero for a resource with no users.
};

/// Which raster passes with the same attachments may share a rendering scope.
enum class Sharing : std::uint8_t {
    none,
    neighbours, ///< Those with no live pass between them.
    any,        ///< Also a later one that needs nothing new, which moves up.
};

[[nodiscard]] TaskGraph make_tasks(const FrameDescription& frame, const Graph& graph, Sharing sharing);

} // namespace weft::plan
