// From levels to batches, submissions and waits, and the order in which those make things happen.
#pragma once

#include "plan/tasks.hpp"

namespace weft::plan {

/// For each queue, a bound: the queue's batches with lower ids are meant.
struct Clock : std::array<std::uint32_t, queue_count> {
    [[nodiscard]] std::uint32_t& at(Queue queue) { return (*this)[std::to_underlying(queue)]; }
    [[nodiscard]] std::uint32_t at(Queue queue) const { return (*this)[std::to_underlying(queue)]; }

    [[nodiscard]] bool includes(const Clock& other) const {
        return (*this)[0] >= other[0] && (*this)[1] >= other[1] && (*this)[2] >= other[2];
    }
};

/// For each batch, the batches that barriers or waits can put before it.
using Clocks = Table<BatchId, Clock>;

/// A wait that no dependency calls for. `later` is on another queue than `earlier`, at a higher level.
struct ExtraWait {
    TaskId earlier{};
    TaskId later{};
};

/// What was added to the list since it had `first` elements.
template <class T>
Slice slice_since(std::size_t first, const std::vector<T>& list) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size() - first)};
}

/// Fills in `submissions`, `waits`, `steps`, `batch_of`, and `batches` but for their barriers.
[[nodiscard]] Clocks arrange_queues(const TaskGraph& graph, const Levels& levels,
                                    std::span<const ExtraWait> extra_waits, std::size_t pass_count,
                                    Plan& plan);

} // namespace weft::plan
