#include "execute/command_buffers.hpp"

namespace weft::detail {

CommandBuffer::~CommandBuffer() {
    if (handle_ != VK_NULL_HANDLE) owner_->retire(*pool_, handle_);
}

void CommandBuffer::recycle() {
    if (handle_ != VK_NULL_HANDLE) pool_->give_back(std::exchange(handle_, VK_NULL_HANDLE), true);
}

Result<CommandPool*> CommandBuffers::pool(std::uint32_t job, Queue queue) {
    std::unique_ptr<CommandPool>& pool = pools_[job][std::to_underlying(queue)];
    if (!pool) {
        WEFT_SET(pool, CommandPool::create(context_.vk, context_.queue(queue).family()));
    }
    return pool.get();
}

void CommandBuffers::collect() {
    auto first_busy = retired_.begin();
    for (; first_busy != retired_.end() && graphics().timeline().has_reached(first_busy->done_at);
         ++first_busy)
        first_busy->pool->give_back(first_busy->buffer, true);
    retired_.erase(retired_.begin(), first_busy);
}

} // namespace weft::detail
