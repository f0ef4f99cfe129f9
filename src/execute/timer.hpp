#pragma once

#include "resources/resource_state.hpp"

#include <weft/statistics.hpp>

namespace weft::detail {

/// The timestamps of one frame in flight. The CPU resets them, so commands that write them can be replayed.
class Timer {
public:
    explicit Timer(Store& store) : store_(store) {}

    /// For a frame about to be submitted. The one before it has finished.
    [[nodiscard]] Result<> start(std::shared_ptr<const PlannedFrame> planned);
    void stop() { planned_.reset(); }
    void record(VkCommandBuffer commands, Queue queue, plan::PassId pass, bool end) const;
    /// Once the frame has finished. Does nothing if it was not timed, or has been read.
    void read(GpuTimes& times);

    /// Recorded commands hold the pool. 0 while the timer is stopped.
    [[nodiscard]] Uid pool_uid() const { return planned_ ? uid_ : Uid{}; }

private:
    using Pool = Owned<VkQueryPool, &Vulkan::vkDestroyQueryPool>;
    struct Tick {
        std::uint64_t value;
        std::uint64_t available;
    };

    Store& store_;
    Pool pool_;
    Uid uid_{};
    std::vector<Tick> ticks_; // Two for each pass; as many as the pool holds.
    std::shared_ptr<const PlannedFrame> planned_;
};

} // namespace weft::detail
