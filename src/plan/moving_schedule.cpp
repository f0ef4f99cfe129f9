#include "plan/moving_schedule.hpp"

#include <ranges>

namespace weft::plan {
namespace {

/// A move that pushes more tasks mostly shifts the peak along, and costs as much as several that help.
constexpr std::size_t max_pushes = 12;

} // namespace

MovingSchedule::MovingSchedule(const TaskGraph& graph, Levels levels, Length limit)
    : graph_(graph), limit_(limit), levels_(std::move(levels)), earliest_(earliest_levels(graph)),
      latest_(latest_levels(graph, limit.levels)), spans_(spans_of(graph, levels_)),
      profile_(profile_of(graph, spans_, limit.levels)), cell_tasks_(limit.levels * queue_count) {
    for (const TaskId task : levels_.ids())
        batches_ += cell_tasks_[cell_of(levels_[task], graph.tasks[task].queue)]++ == 0;
}

void MovingSchedule::try_move(ResourceId resource, Level level, Direction direction, Bytes target,
                              Bytes tolerance) {
    old_levels_.clear();
    old_spans_.clear();
    target_ = target;
    added_excess_ = {};
    if (!move_tasks(graph_.users[resource], level, direction)) return undo();
    update_spans();
    if (static_cast<std::int64_t>(added_excess_.count) > static_cast<std::int64_t>(tolerance.count)) undo();
}

// A task between its earliest and latest levels can only push others to levels between theirs.
bool MovingSchedule::move_tasks(std::span<const TaskId> tasks, Level level, Direction direction) {
    steps_ += 4 + std::ssize(tasks);
    const bool later = direction == Direction::later;
    if (!std::ranges::all_of(
            tasks, [&](TaskId task) { return later ? level <= latest_[task] : level >= earliest_[task]; }))
        return false;
    for (const TaskId task : tasks) push(task, level, direction);

    const Lists<TaskId, TaskId>& in_the_way = later ? graph_.successors : graph_.predecessors;
    for (std::size_t next = 0; next < old_levels_.size(); ++next) {
        if (next == max_pushes + tasks.size()) return false;
        const TaskId task = old_levels_[next].first;
        steps_ += 2 + std::ssize(in_the_way[task]);
        for (const TaskId other : in_the_way[task])
            push(other, levels_[task] + std::to_underlying(direction), direction);
    }
    return batches_ <= limit_.batches;
}

void MovingSchedule::push(TaskId task, Level level, Direction direction) {
    if ((level - levels_[task]) * std::to_underlying(direction) <= 0) return;
    old_levels_.emplace_back(task, levels_[task]);
    set_level(task, level);
}

void MovingSchedule::set_level(TaskId task, Level level) {
    const Queue queue = graph_.tasks[task].queue;
    batches_ -= --cell_tasks_[cell_of(levels_[task], queue)] == 0;
    batches_ += cell_tasks_[cell_of(level, queue)]++ == 0;
    levels_[task] = level;
}

void MovingSchedule::update_spans() {
    for (const auto& [task, old_level] : old_levels_) {
        const auto [low, high] = std::minmax(old_level, levels_[task]);
        for (const ResourceId resource : graph_.transients[task]) {
            ++steps_;
            const LevelSpan old = spans_[resource];
            if (old.first < low && high < old.last) continue;
            steps_ += std::ssize(graph_.users[resource]);
            const LevelSpan span = span_of(graph_.users[resource], levels_);
            if (span == old) continue;
            old_spans_.emplace_back(resource, old);
            set_span(resource, span);
        }
    }
}

void MovingSchedule::set_span(ResourceId resource, LevelSpan span) {
    const LevelSpan old = std::exchange(spans_[resource], span);
    add_to_profile(span.first, old.first, graph_.sizes[resource]);
    add_to_profile(old.last + 1, span.last + 1, graph_.sizes[resource]);
}

// Like an integral, it subtracts if the bounds are the wrong way round.
void MovingSchedule::add_to_profile(Level from, Level to, Bytes size) {
    if (from > to) {
        std::swap(from, to);
        size = Bytes{} - size;
    }
    for (Bytes& alive : std::span(profile_).subspan(from, to - from)) {
        added_excess_ += std::max(alive + size, target_) - std::max(alive, target_);
        alive += size;
    }
    steps_ += (to - from) / 2;
}

void MovingSchedule::undo() {
    for (const auto& [task, level] : old_levels_ | std::views::reverse) set_level(task, level);
    for (const auto& [resource, span] : old_spans_ | std::views::reverse) set_span(resource, span);
}

} // namespace weft::plan
