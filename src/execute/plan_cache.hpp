#pragma once

#include "execute/replay.hpp"

namespace weft::detail {

/// The plans of the shapes seen lately.
class PlanCache {
public:
    struct Entry {
        ByteStream shape;
        std::size_t hash = 0;
        PlanOptions options;
        CachedFrame cached;
        Replay replay{};
        FrameNumber last_used{};

        /// Recorded commands hold the handles.
        void unbind() {
            replay = {};
            cached.unbind();
        }
    };

    struct Found {
        Entry& entry;
        bool was_cached;
    };

    /// Plans the frame if its shape is new.
    [[nodiscard]] Result<Found> find(const Declaration& frame, const PlanOptions& options, FrameNumber now);

    void evict_unused(FrameNumber now, std::uint64_t frames);
    /// Frees the handles that hold on to heaps which the pool has let go.
    void unbind_displaced();
    void unbind_all();

    [[nodiscard]] std::uint32_t size() const { return count_of(entries_); }

private:
    std::vector<std::unique_ptr<Entry>> entries_; // The most recently used comes last.
    ByteStream shape_;
};

} // namespace weft::detail
