#include "plan/schedule.hpp"

#include "plan/orders.hpp"
#include "plan/search.hpp"

namespace weft::plan {
namespace {

struct Candidate {
    Levels levels;
    Bytes peak;
};

/// Raises the cap until the order folds into `limit`, and keeps the result if it is no worse than `best`.
/// It starts below the order's own peak, since that keeps the valleys low and packing fills those.
bool fold_within(const TaskGraph& graph, const Order& order, Bytes order_peak, Length limit,
                 Candidate& best) {
    const auto step_from = [&](Bytes cap) {
        const Bytes distance = std::max(cap, order_peak) - std::min(cap, order_peak);
        return std::max(distance / 2, order_peak / 16) + Bytes{1};
    };
    for (Bytes cap = order_peak - order_peak / 4; cap <= best.peak + step_from(cap); cap += step_from(cap)) {
        std::optional<Levels> levels = fold(graph, order, cap, limit.levels);
        if (levels && length_of(graph, *levels).within(limit)) {
            const Bytes peak = peak_of(graph, *levels);
            if (peak > best.peak) return false;
            best = {*std::move(levels), peak};
            return true;
        }
    }
    return false;
}

/// The best of the declared levels and of two orders, each folded.
Levels first_schedule(const TaskGraph& graph, Length limit) {
    Levels plain = declared_levels(graph);
    if (!length_of(graph, plain).within(limit)) plain = latest_levels(graph, limit.levels);
    const Bytes plain_peak = peak_of(graph, plain);
    Candidate best{std::move(plain), plain_peak};

    const auto with_peak = [&](Order order) {
        return std::pair{peak_of(graph, unfold(order)), std::move(order)};
    };
    std::array orders{with_peak(declared_order(graph)), with_peak(depth_first_order(graph))};
    if (orders[1].first < orders[0].first) std::swap(orders[0], orders[1]);
    for (const auto& [order_peak, order] : orders) {
        if (order_peak > best.peak) break;
        if (fold_within(graph, order, order_peak, limit, best) && best.peak <= order_peak) break;
    }
    return std::move(best.levels);
}

/// Spreads the unused levels evenly, so that a task that moves finds room nearby.
Levels stretch(Levels levels, Level level_count) {
    const Level used = count_levels(levels);
    for (Level& level : levels)
        level = static_cast<Level>((2 * std::int64_t{level} + 1) * level_count / (2 * std::int64_t{used}));
    return levels;
}

} // namespace

Levels schedule(const TaskGraph& graph, Length limit, std::int64_t steps) {
    return lower_peak(graph, stretch(first_schedule(graph, limit), limit.levels), limit, steps);
}

} // namespace weft::plan
