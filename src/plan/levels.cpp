#include "plan/levels.hpp"

#include "plan/random.hpp"

namespace weft::plan {

Levels earliest_levels(const TaskGraph& graph) {
    Levels levels(graph.tasks.size());
    for (const TaskId task : levels.ids()) levels[task] = after_predecessors(graph, levels, task);
    return levels;
}

Levels latest_levels(const TaskGraph& graph, Level level_count) {
    Levels levels(graph.tasks.size());
    for (auto index = static_cast<std::uint32_t>(levels.size()); index-- > 0;)
        levels[TaskId{index}] = before_successors(graph, levels, TaskId{index}, level_count);
    return levels;
}

Levels declared_levels(const TaskGraph& graph) {
    Levels levels(graph.tasks.size());
    Level level = 0;
    bool empty = true;
    for (const TaskId id : levels.ids()) {
        const Task& task = graph.tasks[id];
        level = std::max(level + Level{task.waits && !empty}, after_predecessors(graph, levels, id));
        levels[id] = level;
        level += Level{task.signals};
        empty = task.signals;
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

Level count_levels(const Levels& levels) {
    return levels.empty() ? 0 : std::ranges::max(levels) + 1;
}

Length length_of(const TaskGraph& graph, const Levels& levels) {
    Length length{.levels = count_levels(levels), .batches = 0};
    std::vector<std::uint8_t> used(length.levels * queue_count);
    for (const TaskId task : levels.ids())
        length.batches += 1U - std::exchange(used[cell_of(levels[task], graph.tasks[task].queue)], 1);
    return length;
}

Table<ResourceId, LevelSpan> spans_of(const TaskGraph& graph, const Levels& levels) {
    Table<ResourceId, LevelSpan> spans(graph.users.size());
    for (const ResourceId resource : spans.ids()) spans[resource] = span_of(graph.users[resource], levels);
    return spans;
}

std::vector<Bytes> profile_of(const TaskGraph& graph, const Table<ResourceId, LevelSpan>& spans,
                              Level level_count) {
    std::vector<Bytes> profile(level_count + 1);
    for (const ResourceId resource : spans.ids()) {
        const LevelSpan span = spans[resource];
        profile[span.first] += graph.sizes[resource];
        profile[span.last + 1] -= graph.sizes[resource];
    }
    profile.pop_back();
    std::partial_sum(profile.begin(), profile.end(), profile.begin());
    return profile;
}

Bytes peak_of(const TaskGraph& graph, const Levels& levels) {
    return std::ranges::max(profile_of(graph, spans_of(graph, levels), count_levels(levels)));
}

} // namespace weft::plan
