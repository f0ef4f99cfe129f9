// Orders in which tasks could run one at a time, and how to fold one into few levels.
#pragma once

#include "plan/levels.hpp"

namespace weft::plan {

/// Every task, each after its predecessors.
using Order = std::vector<TaskId>;

[[nodiscard]] Order declared_order(const TaskGraph& graph);

/// Finishes one result before it starts the next, and makes the hungriest input of each task first, while
/// the others do not yet take up room (after Sethi and Ullman, 1970).
[[nodiscard]] Order depth_first_order(const TaskGraph& graph);

/// By level, then as declared.
[[nodiscard]] Order order_of(const Levels& levels);

/// One task a level.
[[nodiscard]] Levels unfold(const Order& order);

/// Puts each task in turn at the lowest level that keeps the bytes alive within `cap`, or else at a new
/// level. The peak is at most the greater of `cap` and the peak of the unfolded order. Gives up
/// if it needs more than `level_count` levels.
[[nodiscard]] std::optional<Levels> fold(const TaskGraph& graph, const Order& order, Bytes cap,
                                         Level level_count);

} // namespace weft::plan
