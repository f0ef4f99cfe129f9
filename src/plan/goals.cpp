#include "plan/goals.hpp"

#include "plan/orders.hpp"
#include "plan/place.hpp"
#include "plan/schedule.hpp"
#include "plan/waits.hpp"

namespace weft::plan {
namespace {

/// Bounds on searching, as counts so that the plan does not depend on the machine.
struct Effort {
    std::int64_t schedule_steps = 0; ///< Of a few nanoseconds each.
    std::int64_t pack_steps = 0;     ///< Blocks placed in second attempts.
};

/// Small enough to run inside a frame. Larger frames get no more, and rest on their first schedule.
constexpr Effort quick{.schedule_steps = 27'000, .pack_steps = 200};

/// Extra waits cost overlap between the queues, so they have to save this part of the memory.
constexpr std::uint64_t worthwhile_part = 8;

bool is_smaller(const Layout& a, const Layout& b) {
    return std::pair(a.plan.bytes, a.plan.batches.size()) < std::pair(b.plan.bytes, b.plan.batches.size());
}

void keep_smaller(Layout& best, Layout other) {
    if (is_smaller(other, best)) best = std::move(other);
}

class Chooser {
public:
    Chooser(const FrameDescription& frame, const TaskGraph& graph) : frame_(frame), graph_(graph) {}

    [[nodiscard]] Layout shuffled(std::uint64_t seed) const {
        return lay_out(shuffled_levels(graph_, seed), quick);
    }

    [[nodiscard]] Layout declared() const { return lay_out(declared_levels(graph_), quick); }

    [[nodiscard]] Layout fastest() const {
        Levels levels = schedule(graph_, {.levels = critical_path()}, moderate().schedule_steps);
        postpone_outside_waits(graph_, levels);
        return lay_out(levels, moderate());
    }

    [[nodiscard]] Layout balanced() const {
        Levels as_declared = declared_levels(graph_);
        Layout best = refine(schedule(graph_, length_of(graph_, as_declared), quick.schedule_steps), quick);
        // A lower peak can still pack worse.
        if (best.plan.bytes > peak_of(graph_, as_declared))
            keep_smaller(best, refine(std::move(as_declared), quick));
        return best;
    }

    [[nodiscard]] Layout smallest() const {
        Layout best = fastest();
        keep_smaller(best, balanced());
        const auto task_count = static_cast<Level>(graph_.tasks.size());
        // Fewer levels are quicker to search; more leave more freedom.
        for (const Level level_count : {std::min(2 * critical_path(), task_count), task_count}) {
            const Levels levels = schedule(graph_, {.levels = level_count}, thorough().schedule_steps);
            const Order order = order_of(levels);
            const Bytes peak = peak_of(graph_, levels);
            // A lower cap takes more batches and packs more easily.
            for (const Bytes cap : {peak, peak - peak / 4, Bytes{}})
                if (auto folded = fold(graph_, order, cap, task_count))
                    keep_smaller(best, refine(*std::move(folded), moderate()));
        }
        return repacked(std::move(best));
    }

    [[nodiscard]] Layout within(Bytes budget) const {
        Layout best = fastest();
        if (best.plan.bytes <= budget) return best;
        best = balanced();
        if (best.plan.bytes > budget) best = smallest();
        if (best.plan.bytes > budget) return best;

        Level too_few = critical_path() - 1;
        auto enough = static_cast<Level>(best.plan.batches.size());
        while (too_few + 1 < enough) {
            const Level level_count = std::midpoint(too_few, enough);
            Layout layout =
                refine(schedule(graph_, {.levels = level_count}, moderate().schedule_steps), moderate());
            const bool fits = layout.plan.bytes <= budget;
            (fits ? enough : too_few) = level_count;
            if (fits && layout.plan.batches.size() < best.plan.batches.size()) best = std::move(layout);
        }
        return best;
    }

    /// Searches for the placement alone.
    [[nodiscard]] Layout declared_within(Bytes budget) const {
        Layout layout = declared();
        if (layout.plan.bytes <= budget) return layout;
        return repacked(std::move(layout));
    }

private:
    [[nodiscard]] Level critical_path() const { return count_levels(earliest_levels(graph_)); }

    [[nodiscard]] Effort moderate() const {
        const std::int64_t tasks = std::ssize(graph_.tasks);
        return {.schedule_steps = std::min<std::int64_t>(tasks * 1000, 2'000'000),
                .pack_steps = std::min<std::int64_t>(tasks * 16, 16'000)};
    }

    /// Grows with the square of a small frame's size, so that tiny frames stay quick.
    [[nodiscard]] Effort thorough() const {
        const std::int64_t size =
            std::min<std::int64_t>(std::ssize(graph_.tasks) + std::ssize(graph_.sizes), 2000);
        return {.schedule_steps = std::min<std::int64_t>(size * size * 250, 25'000'000),
                .pack_steps = std::min<std::int64_t>(size * size * 16, 1'000'000)};
    }

    [[nodiscard]] Layout lay_out(const Levels& levels, Effort effort,
                                 std::span<const ExtraWait> waits = {}) const {
        Layout layout;
        layout.clocks = arrange_queues(graph_, levels, waits, frame_.passes.size(), layout.plan);
        place(frame_, graph_, layout.clocks, {.steps = effort.pack_steps}, layout.plan);
        return layout;
    }

    [[nodiscard]] Layout repacked(Layout layout) const {
        Layout again = layout;
        place(frame_, graph_, again.clocks, {.steps = thorough().pack_steps}, again.plan);
        keep_smaller(layout, std::move(again));
        return layout;
    }

    [[nodiscard]] Layout refine(Levels levels, Effort effort) const {
        postpone_outside_waits(graph_, levels);
        Layout plain = lay_out(levels, effort);
        const std::vector<ExtraWait> waits = find_releasing_waits(graph_, levels);
        if (waits.empty()) return plain;
        Layout waiting = lay_out(levels, effort, waits);
        if (waiting.plan.bytes < plain.plan.bytes - plain.plan.bytes / worthwhile_part) return waiting;
        return plain;
    }

    const FrameDescription& frame_;
    const TaskGraph& graph_;
};

} // namespace

Layout choose_layout(const FrameDescription& frame, const TaskGraph& graph, const PlanOptions& options) {
    const Chooser chooser(frame, graph);
    if (options.shuffle_seed) return chooser.shuffled(*options.shuffle_seed);
    if (graph.tasks.empty()) return chooser.declared();
    if (options.budget)
        return options.goal == Goal::declared ? chooser.declared_within(*options.budget)
                                              : chooser.within(*options.budget);
    switch (options.goal) {
    case Goal::fastest: return chooser.fastest();
    case Goal::smallest: return chooser.smallest();
    case Goal::declared: return chooser.declared();
    default: return chooser.balanced();
    }
}

} // namespace weft::plan
