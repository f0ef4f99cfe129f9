#include "plan/schedule.hpp"

#include "plan/random.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

Level after_predecessors(const TaskGraph& graph, const Levels& levels, TaskId task) {
    Level level = 0;
    for (const TaskId predecessor : graph.predecessors[task])
        level = std::max(level, levels[predecessor] + 1);
    return level;
}

Levels earliest_levels(const TaskGraph& graph) {
    Levels levels(graph.tasks.size());
    for (const TaskId task : levels.ids()) levels[task] = after_predecessors(graph, levels, task);
    return levels;
}

Levels declared_levels(const TaskGraph& graph) {
    Levels levels(graph.tasks.size());
    std::array<Level, queue_count> open{};
    for (const TaskId id : levels.ids()) {
        const Task& task = graph.tasks[id];
        Level& level = open[std::to_underlying(task.queue)];
        level = std::max(level + Level{task.waits}, after_predecessors(graph, levels, id));
        levels[id] = level;
        level += Level{task.signals};
    }
    return levels;
}

Levels shuffled_levels(const TaskGraph& graph, std::uint64_t seed) {
    Levels levels(graph.tasks.size());
    Table<TaskId, std::size_t> blockers(graph.tasks.size());
    std::vector<TaskId> ready;
    for (const TaskId task : levels.ids()) {
        blockers[task] = graph.predecessors[task].size();
        if (blockers[task] == 0) ready.push_back(task);
    }
    Random random(seed);
    for (Level level = 0; !ready.empty(); ++level) {
        std::swap(ready[random.below(ready.size())], ready.back());
        const TaskId task = ready.back();
        ready.pop_back();
        levels[task] = level;
        for (const TaskId successor : graph.successors[task])
            if (--blockers[successor] == 0) ready.push_back(successor);
    }
    return levels;
}

} // namespace

Levels schedule(const TaskGraph& graph, const PlanOptions& options) {
    if (options.shuffle_seed) return shuffled_levels(graph, *options.shuffle_seed);
    return options.goal == Goal::fastest ? earliest_levels(graph) : declared_levels(graph);
}

} // namespace weft::plan
