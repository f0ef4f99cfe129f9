#include "resources/readback_pool.hpp"

#include "resources/store.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t most_spares = 16;

} // namespace

Result<std::unique_ptr<ReadbackPool::Loan>> ReadbackPool::borrow(Bytes size) {
    std::unique_ptr<BufferState> buffer;
    {
        const std::scoped_lock lock(mutex_);
        const auto fits = [size](const Spare& spare) {
            return spare.buffer->size >= size && spare.buffer->size <= size * 2;
        };
        if (const auto found = std::ranges::find_if(spares_, fits); found != spares_.end()) {
            buffer = std::move(found->buffer);
            spares_.erase(found);
        }
    }
    if (!buffer) {
        WEFT_SET(buffer, BufferState::create(store_, "readback", {size, VK_BUFFER_USAGE_TRANSFER_DST_BIT},
                                             {MemoryKind::readback}));
    }
    return std::make_unique<Loan>(*this, std::move(buffer));
}

void ReadbackPool::give_back(std::unique_ptr<BufferState> buffer) {
    const std::scoped_lock lock(mutex_);
    if (spares_.size() == most_spares) spares_.erase(spares_.begin());
    spares_.push_back({std::move(buffer)});
}

void ReadbackPool::trim() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(spares_, [](const Spare& spare) { return spare.idle; });
    for (Spare& spare : spares_) spare.idle = true;
}

} // namespace weft::detail
