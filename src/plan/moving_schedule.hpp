// A schedule that keeps its memory profile up to date while tasks move, and can take a move back.
#pragma once

#include "plan/levels.hpp"

namespace weft::plan {

enum class Direction : std::int8_t { earlier = -1, later = 1 };

class MovingSchedule {
public:
    /// `levels` are within `limit`, and stay so.
    MovingSchedule(const TaskGraph& graph, Levels levels, Length limit);

    [[nodiscard]] const Levels& levels() const { return levels_; }
    [[nodiscard]] const Table<ResourceId, LevelSpan>& spans() const { return spans_; }
    [[nodiscard]] const std::vector<Bytes>& profile() const { return profile_; }
    /// A count of the work done so far, the same on every machine.
    [[nodiscard]] std::int64_t steps() const { return steps_; }

    /// Moves the resource's users to `level` or beyond it, pushing the tasks in their way. The move stays if
    /// it is possible, and adds no more than `tolerance` to the bytes over `target`, summed over all levels.
    void try_move(ResourceId resource, Level level, Direction direction, Bytes target, Bytes tolerance);

private:
    bool move_tasks(std::span<const TaskId> tasks, Level level, Direction direction);
    void push(TaskId task, Level level, Direction direction);
    void set_level(TaskId task, Level level);
    void update_spans();
    void set_span(ResourceId resource, LevelSpan span);
    void add_to_profile(Level from, Level to, Bytes size);
    void undo();

    const TaskGraph& graph_;
    Length limit_;
    Levels levels_;
    Levels earliest_;
    Levels latest_;
    Table<ResourceId, LevelSpan> spans_;
    std::vector<Bytes> profile_;
    std::vector<std::uint32_t> cell_tasks_; ///< How many there are in each `cell_of`.
    std::uint32_t batches_ = 0;
    std::int64_t steps_ = 0;

    // The move being tried.
    std::vector<std::pair<TaskId, Level>> old_levels_;
    std::vector<std::pair<ResourceId, LevelSpan>> old_spans_;
    Bytes target_{};
    Bytes added_excess_{}; ///< Wraps around below zero.
};

} // namespace weft::plan
