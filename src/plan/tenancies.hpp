// How each queue uses each transient, summed up for the barriers at the start and the end of its life.
#pragma once

#include "plan/barrier_log.hpp"
#include "plan/queues.hpp"

namespace weft::plan {

struct Tenancy {
    BatchId first_batch = no_batch;
    bool filled = false; ///< Written whole, so every later use follows that write.
    Scope entry{};       ///< Of the uses that may be the first to touch some of it.
    Work reads{};        ///< Since it was last written whole.
    Work writes{};       ///< From the last whole write on.
};

struct QueueUses {
    BatchId first_batch = no_batch;
    Scope everything{};                     ///< Of all uses, those of imports too.
    Table<ResourceId, Tenancy> tenancies{}; ///< Empty if the queue has no batch.
};

using FrameUses = std::array<QueueUses, queue_count>;

[[nodiscard]] FrameUses survey_uses(const FrameDescription& frame, const Table<UseId, Scope>& scopes,
                                    const Plan& plan);

/// The batches that start the transient's life: for each queue its first that uses it, unless another
/// queue's comes before that. The others are `no_batch`.
[[nodiscard]] std::array<BatchId, queue_count> find_starts(const FrameUses& uses, const Clocks& clocks,
                                                           ResourceId resource);

} // namespace weft::plan
