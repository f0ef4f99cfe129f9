// A local search aimed at the peak. It sets a target a little below the best peak so far, picks a level that
// is over it, and evicts resources from there by moving all their users later, or all earlier. A move may
// make things worse by a threshold that shrinks to nothing (Dueck and Scheuer, 1990).
#include "plan/search.hpp"

#include "plan/moving_schedule.hpp"
#include "plan/random.hpp"

namespace weft::plan {
namespace {

constexpr int evictions_per_level = 16;
constexpr Level max_distance = 8;
constexpr std::uint64_t target_part = 16;    ///< The target is this part of the best peak below it.
constexpr std::uint64_t threshold_part = 32; ///< The threshold starts as this part of the peak.
constexpr std::int64_t patience_part = 3;    ///< It gives up after this part of its steps with no progress.

/// No peak is below what one task uses.
Bytes largest_footprint(const TaskGraph& graph) {
    Bytes largest{};
    for (const TaskId task : graph.tasks.ids()) {
        Bytes footprint{};
        for (const ResourceId resource : graph.transients[task]) footprint += graph.sizes[resource];
        largest = std::max(largest, footprint);
    }
    return largest;
}

class Search {
public:
    Search(const TaskGraph& graph, Levels start, Length limit, std::int64_t steps)
        : graph_(graph), budget_(steps), best_(start), schedule_(graph, std::move(start), limit),
          best_peak_(std::ranges::max(schedule_.profile())), crowded_(limit.levels),
          alive_(graph.sizes.size()) {}

    Levels run() && {
        const Bytes floor = largest_footprint(graph_);
        while (best_peak_ > floor && steps() < std::min(budget_, last_progress_ + budget_ / patience_part)) {
            relieve(pick_crowded_level());
            keep_if_best();
        }
        return std::move(best_);
    }

private:
    [[nodiscard]] std::int64_t steps() const { return scan_steps_ + schedule_.steps(); }
    [[nodiscard]] Bytes target() const { return best_peak_ - best_peak_ / target_part - Bytes{1}; }

    Level pick_crowded_level() {
        const Bytes most = target();
        std::size_t count = 0;
        for (Level level = 0; const Bytes alive : schedule_.profile()) {
            crowded_[count] = level++;
            count += alive > most;
        }
        scan_steps_ += std::ssize(crowded_) / 2;
        return crowded_[random_.below(count)];
    }

    std::span<const ResourceId> find_alive(Level level) {
        std::size_t count = 0;
        for (const ResourceId resource : schedule_.spans().ids()) {
            const LevelSpan span = schedule_.spans()[resource];
            alive_[count] = resource;
            count += std::size_t{span.first <= level} & std::size_t{level <= span.last};
        }
        scan_steps_ += std::ssize(alive_) / 4;
        return std::span(alive_).first(count);
    }

    void relieve(Level level) {
        const std::span<const ResourceId> alive = find_alive(level);
        for (int tries = 0; tries < evictions_per_level && schedule_.profile()[level] > target(); ++tries) {
            const ResourceId resource = pick_large(alive);
            const Direction direction = random_.below(2) == 0 ? Direction::earlier : Direction::later;
            const Level to = pick_destination(level, direction, graph_.sizes[resource]);
            schedule_.try_move(resource, to, direction, target(), pick_tolerance());
        }
    }

    ResourceId pick_large(std::span<const ResourceId> resources) {
        const auto any = [&] { return resources[random_.below(resources.size())]; };
        return std::ranges::max({any(), any(), any()}, {}, [&](ResourceId id) { return graph_.sizes[id]; });
    }

    /// The next level, or half of the time the next one with room.
    Level pick_destination(Level from, Direction direction, Bytes size) {
        const std::vector<Bytes>& profile = schedule_.profile();
        const auto is_full = [&](Level level) {
            return level >= 0 && level < std::ssize(profile) && profile[level] + size > target();
        };
        Level to = from + std::to_underlying(direction);
        if (random_.below(2) == 0) return to;
        while (is_full(to) && std::abs(to - from) < max_distance) to += std::to_underlying(direction);
        return to;
    }

    Bytes pick_tolerance() {
        constexpr std::uint64_t grades = 256;
        const std::int64_t steps_left = std::max<std::int64_t>(budget_ - steps(), 0);
        return best_peak_ / (threshold_part * grades) * (random_.below(grades) * steps_left / budget_);
    }

    void keep_if_best() {
        const Bytes peak = std::ranges::max(schedule_.profile());
        if (peak >= best_peak_) return;
        best_peak_ = peak;
        best_ = schedule_.levels();
        scan_steps_ += std::ssize(best_) / 16;
        last_progress_ = steps();
    }

    const TaskGraph& graph_;
    std::int64_t budget_;
    std::int64_t scan_steps_ = 0;
    std::int64_t last_progress_ = 0;
    Levels best_;
    MovingSchedule schedule_;
    Bytes best_peak_;
    Random random_{1};
    std::vector<Level> crowded_;
    std::vector<ResourceId> alive_;
};

} // namespace

Levels lower_peak(const TaskGraph& graph, Levels start, Length limit, std::int64_t steps) {
    return Search(graph, std::move(start), limit, steps).run();
}

} // namespace weft::plan
