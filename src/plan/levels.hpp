// Plain ways of giving tasks levels, and what a choice of levels costs.
#pragma once

#include "plan/tasks.hpp"

#include <algorithm>

namespace weft::plan {

/// The lowest level that the task's predecessors allow.
inline Level after_predecessors(const TaskGraph& graph, const Levels& levels, TaskId task) {
    Level level = 0;
    for (const TaskId predecessor : graph.predecessors[task])
        level = std::max(level, levels[predecessor] + 1);
    return level;
}

/// The highest level below `level_count` that the task's successors allow.
inline Level before_successors(const TaskGraph& graph, const Levels& levels, TaskId task, Level level_count) {
    Level level = level_count;
    for (const TaskId successor : graph.successors[task]) level = std::min(level, levels[successor]);
    return level - 1;
}

/// Numbers the batches that there could be, level after level.
inline std::size_t cell_of(Level level, Queue queue) {
    return static_cast<std::size_t>(level) * queue_count + std::to_underlying(queue);
}

/// The levels [first, last].
struct LevelSpan {
    Level first = 0;
    Level last = -1;

    bool operator==(const LevelSpan&) const = default;
};

inline LevelSpan span_of(std::span<const TaskId> tasks, const Levels& levels) {
    if (tasks.empty()) return {};
    LevelSpan span{levels[tasks.front()], levels[tasks.front()]};
    for (const TaskId task : tasks.subspan(1))
        span = {std::min(span.first, levels[task]), std::max(span.last, levels[task])};
    return span;
}

[[nodiscard]] Levels earliest_levels(const TaskGraph& graph);
[[nodiscard]] Levels latest_levels(const TaskGraph& graph, Level level_count);

/// Keeps the declared order, and starts a level only where it must.
[[nodiscard]] Levels declared_levels(const TaskGraph& graph);

/// A random legal order, one task a level.
[[nodiscard]] Levels shuffled_levels(const TaskGraph& graph, std::uint64_t seed);

/// How long a schedule is, or may be.
struct Length {
    Level levels = 0;
    std::uint32_t batches = ~0U;

    [[nodiscard]] bool within(Length limit) const {
        return levels <= limit.levels && batches <= limit.batches;
    }
};

[[nodiscard]] Level count_levels(const Levels& levels);
[[nodiscard]] Length length_of(const TaskGraph& graph, const Levels& levels);

[[nodiscard]] Table<ResourceId, LevelSpan> spans_of(const TaskGraph& graph, const Levels& levels);

/// The bytes alive at each level. With several queues that is a hope: they do not run in step.
[[nodiscard]] std::vector<Bytes> profile_of(const TaskGraph& graph, const Table<ResourceId, LevelSpan>& spans,
                                            Level level_count);
[[nodiscard]] Bytes peak_of(const TaskGraph& graph, const Levels& levels);

} // namespace weft::plan
