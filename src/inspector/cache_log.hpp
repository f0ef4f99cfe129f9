// Counts hits and misses of the plan cache, and works out what made each frame differ from the one before.
#pragma once

#include "inspector/inspected.hpp"

#include <deque>

namespace weft::inspector {

/// A sentence for each difference. Passes and resources are matched by name.
[[nodiscard]] std::vector<std::string> list_changes(const plan::FrameDescription& before,
                                                    const plan::FrameDescription& after);

class CacheLog {
public:
    /// Once for each frame. `options` are those that it was planned with.
    void take_in(const FrameReport& report, const PlanOptions& options);
    void show(const FrameReport& report, const MemoryReport& held) const;

private:
    struct Entry {
        std::uint64_t frame;
        bool was_cached;
        std::vector<std::string> changes;
    };

    std::uint64_t hits_ = 0;
    std::uint64_t misses_ = 0;
    std::shared_ptr<const PlannedFrame> last_;
    PlanOptions last_options_;
    std::deque<Entry> entries_; // Newest first.
};

} // namespace weft::inspector
