// Commands that are recorded and submitted once, outside any frame.
#pragma once

#include "device/command_pool.hpp"
#include "resources/bump_allocator.hpp"

namespace weft::detail {

/// Thread-safe: each thread that records has a command pool and staging memory to itself.
class OneShots {
public:
    struct Shot {
        std::unique_ptr<CommandPool> pool;
        BumpAllocator staging;
        VkCommandBuffer commands = VK_NULL_HANDLE;
        std::uint64_t done_at = 0;
        bool idle = false; ///< Unused since the last trim.

        [[nodiscard]] Result<> record(FunctionRef<void(VkCommandBuffer)> write);
    };

    OneShots(Store& store, Queue queue) : store_(store), queue_(queue) {}

    /// One that the GPU has finished with, or a new one.
    [[nodiscard]] Result<std::unique_ptr<Shot>> take();
    /// Takes the recorded shot back and returns its value on the queue's timeline. On failure the caller
    /// keeps it, with its staging memory untouched, and may record it again.
    [[nodiscard]] Result<std::uint64_t> submit(std::unique_ptr<Shot>& shot);
    /// Frees the finished shots that nothing has used since the last call.
    void trim();

private:
    Store& store_;
    Queue queue_;
    std::mutex mutex_;
    std::deque<std::unique_ptr<Shot>> shots_; // Oldest first.
};

} // namespace weft::detail
