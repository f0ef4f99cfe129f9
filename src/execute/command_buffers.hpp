// The command buffers of frames: a pool for each queue and each job.
#pragma once

#include "device/command_pool.hpp"
#include "device/context.hpp"

namespace weft::detail {

class CommandBuffers;

/// Goes back to its pool once the GPU has finished with it.
class CommandBuffer {
public:
    CommandBuffer() = default;
    CommandBuffer(CommandBuffers& owner, CommandPool& pool, VkCommandBuffer handle)
        : owner_(&owner), pool_(&pool), handle_(handle) {}
    CommandBuffer(CommandBuffer&& other) noexcept { swap(other); }
    CommandBuffer& operator=(CommandBuffer&& other) noexcept { return swap(other), *this; }
    ~CommandBuffer();

    /// Gives it back at once; the caller knows that the GPU is not using it.
    void recycle();
    [[nodiscard]] VkCommandBuffer handle() const { return handle_; }

private:
    void swap(CommandBuffer& other) noexcept {
        std::swap(owner_, other.owner_);
        std::swap(pool_, other.pool_);
        std::swap(handle_, other.handle_);
    }

    CommandBuffers* owner_ = nullptr;
    CommandPool* pool_ = nullptr;
    VkCommandBuffer handle_ = VK_NULL_HANDLE;
};

/// Different jobs may call `pool` at once. All else is for the submitting thread.
class CommandBuffers {
public:
    CommandBuffers(const Context& context, std::uint32_t jobs) : context_(context), pools_(jobs) {}

    [[nodiscard]] Result<CommandPool*> pool(std::uint32_t job, Queue queue);
    void retire(CommandPool& pool, VkCommandBuffer buffer) {
        retired_.push_back({&pool, buffer, graphics().submitted()});
    }
    void collect();
    [[nodiscard]] std::uint32_t job_count() const { return count_of(pools_); }

private:
    struct Retired {
        CommandPool* pool;
        VkCommandBuffer buffer;
        std::uint64_t done_at;
    };

    /// Every frame ends there.
    [[nodiscard]] const DeviceQueue& graphics() const { return context_.queue(Queue::graphics); }

    const Context& context_;
    std::vector<std::array<std::unique_ptr<CommandPool>, queue_count>> pools_;
    std::vector<Retired> retired_;
};

} // namespace weft::detail
