// The barriers of one queue, built batch by batch, leaving out what earlier ones already do.
#pragma once

#include "plan/scopes.hpp"

#include <algorithm>

namespace weft::plan {

/// Accesses in a batch of the queue, or in that batch and earlier ones.
struct Work {
    BatchId batch{};
    Scope scope{}; ///< With no read accesses. No stages means no work.
};

class BarrierLog {
public:
    /// Makes `earlier` finish, and its writes visible, before `later` in the current batch or after it.
    void require(Work earlier, Scope later) {
        if (earlier.scope.stages == 0) return;
        VkPipelineStageFlags2 chained = 0;
        for (const Entry& entry : since(earlier.batch)) {
            if (!includes(entry.barrier.source, earlier.scope)) continue;
            if (includes(entry.barrier.destination, later)) return;
            chained |= entry.barrier.destination.stages;
        }
        if ((chained & current_.source.stages) == 0) current_.source |= earlier.scope;
        current_.destination |= later;
    }

    /// Stages from which a dependency finds `earlier` finished and its writes available, thanks to the
    /// barriers of earlier batches.
    [[nodiscard]] VkPipelineStageFlags2 stages_after(Work earlier) const {
        VkPipelineStageFlags2 stages = 0;
        for (const Entry& entry : since(earlier.batch))
            if (includes(entry.barrier.source, earlier.scope)) stages |= entry.barrier.destination.stages;
        return stages;
    }

    /// Ends the current batch's barrier.
    Barrier finish(BatchId batch) {
        if (current_.empty()) return {};
        std::erase_if(entries_, [&](const Entry& entry) {
            return includes(current_.source, entry.barrier.source) &&
                   includes(current_.destination, entry.barrier.destination);
        });
        if (entries_.size() == max_entries) entries_.erase(entries_.begin());
        entries_.push_back({batch, current_});
        return std::exchange(current_, {});
    }

private:
    struct Entry {
        BatchId batch{};
        Barrier barrier{};
    };

    /// Frames have few kinds of barrier, and forgetting one can only add a mask bit.
    static constexpr std::size_t max_entries = 32;

    [[nodiscard]] std::span<const Entry> since(BatchId batch) const {
        std::size_t first = entries_.size();
        while (first > 0 && entries_[first - 1].batch > batch) --first;
        return std::span(entries_).subspan(first);
    }

    std::vector<Entry> entries_; ///< Oldest first, without those that a later one includes.
    Barrier current_{};
};

} // namespace weft::plan
