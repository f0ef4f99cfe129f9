#include "plan/waits.hpp"

namespace weft::plan {
namespace {

/// A resource is worth a wait if it is at least this part of the peak.
constexpr std::uint64_t large_part = 8;

/// The tasks that wait, and all that depend on them.
Table<TaskId, bool> find_held_up(const TaskGraph& graph) {
    Table<TaskId, bool> held_up(graph.tasks.size());
    for (const TaskId task : graph.tasks.ids())
        held_up[task] =
            graph.tasks[task].waits ||
            std::ranges::any_of(graph.predecessors[task], [&](TaskId id) -> bool { return held_up[id]; });
    return held_up;
}

/// For each `cell_of`, the highest level up to its own at which its queue has a batch.
std::vector<Level> find_batches_below(const TaskGraph& graph, const Levels& levels, Level level_count) {
    std::vector<Level> below(level_count * queue_count);
    for (const TaskId task : levels.ids())
        below[cell_of(levels[task], graph.tasks[task].queue)] = levels[task];
    for (std::size_t cell = queue_count; cell < below.size(); ++cell)
        below[cell] = std::max(below[cell], below[cell - queue_count]);
    return below;
}

/// For each level, a graphics task at the lowest level above it that has one.
std::vector<TaskId> find_next_graphics_tasks(const TaskGraph& graph, const Levels& levels) {
    std::vector<TaskId> next(count_levels(levels), no_task);
    for (const TaskId task : levels.ids())
        if (graph.tasks[task].queue == Queue::graphics && levels[task] > 0) next[levels[task] - 1] = task;
    for (std::size_t level = next.size() - 1; level > 0; --level)
        if (next[level - 1] == no_task) next[level - 1] = next[level];
    return next;
}

} // namespace

void postpone_outside_waits(const TaskGraph& graph, Levels& levels) {
    if (std::ranges::none_of(graph.tasks, &Task::waits)) return;
    const Level level_count = count_levels(levels);
    const Table<TaskId, bool> held_up = find_held_up(graph);
    const std::vector<Level> batches_below = find_batches_below(graph, levels, level_count);
    const Table<ResourceId, LevelSpan> spans = spans_of(graph, levels);
    for (auto index = static_cast<std::uint32_t>(levels.size()); index-- > 0;) {
        const TaskId task{index};
        if (!held_up[task]) continue;
        Level latest = before_successors(graph, levels, task, level_count);
        for (const ResourceId resource : graph.transients[task])
            latest = std::min(latest, spans[resource].last);
        levels[task] = batches_below[cell_of(latest, graph.tasks[task].queue)];
    }
}

std::vector<ExtraWait> find_releasing_waits(const TaskGraph& graph, const Levels& levels) {
    const auto is_graphics = [](const Task& task) { return task.queue == Queue::graphics; };
    if (std::ranges::all_of(graph.tasks, is_graphics)) return {};
    const Bytes large = peak_of(graph, levels) / large_part;
    const std::vector<TaskId> next_graphics = find_next_graphics_tasks(graph, levels);
    std::vector<ExtraWait> waits;
    for (const ResourceId resource : graph.sizes.ids()) {
        if (graph.sizes[resource] <= large) continue;
        const TaskId heir = next_graphics[span_of(graph.users[resource], levels).last];
        for (const TaskId user : graph.users[resource])
            if (heir != no_task && !is_graphics(graph.tasks[user]))
                waits.push_back({.earlier = user, .later = heir});
    }
    return waits;
}

} // namespace weft::plan
