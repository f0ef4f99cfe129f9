#pragma once

#include "device/timeline.hpp"

#include <weft/device_options.hpp>

namespace weft::detail {

/// What one call submits. The queue adds its own timeline to the signals.
struct Work {
    std::vector<VkSemaphoreSubmitInfo> waits;
    std::vector<VkCommandBufferSubmitInfo> commands;
    std::vector<VkSemaphoreSubmitInfo> signals;

    void add(VkCommandBuffer buffer) {
        commands.push_back({.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = buffer});
    }
    void clear() {
        waits.clear();
        commands.clear();
        signals.clear();
    }
};

/// A queue with a timeline that counts its submissions. Thread-safe.
class DeviceQueue {
public:
    /// Queues that share a `VkQueue` share the mutex.
    DeviceQueue(ExternalQueue handle, std::uint32_t timestamp_bits, std::shared_ptr<std::mutex> mutex,
                std::unique_ptr<TimelineState> timeline)
        : handle_(handle), timestamp_bits_(timestamp_bits), mutex_(std::move(mutex)),
          timeline_(std::move(timeline)) {}

    /// Returns the value that the timeline reaches when the work is done.
    [[nodiscard]] Result<std::uint64_t> submit(Work& work);
    /// Calls `use` under Weft's lock and the application's.
    VkResult with_lock(FunctionRef<VkResult(VkQueue)> use);

    [[nodiscard]] std::uint64_t submitted() const { return timeline_->promised; }
    [[nodiscard]] TimelineState& timeline() const { return *timeline_; }
    [[nodiscard]] std::uint32_t family() const { return handle_.family; }
    [[nodiscard]] std::uint32_t timestamp_bits() const { return timestamp_bits_; }

private:
    ExternalQueue handle_;
    std::uint32_t timestamp_bits_;
    std::shared_ptr<std::mutex> mutex_;
    std::unique_ptr<TimelineState> timeline_;
};

} // namespace weft::detail
