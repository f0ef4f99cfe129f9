#include "resources/bump_allocator.hpp"

#include "resources/store.hpp"

namespace weft::detail {
namespace {

constexpr Bytes smallest_chunk = 64_KiB;
constexpr Bytes chunk_alignment{256};
constexpr std::uint32_t rounds_before_shrinking = 128;

} // namespace

Result<BumpAllocator::Block> BumpAllocator::allocate(Bytes size, Bytes alignment) {
    Bytes offset;
    if (!chunks_.empty())
        offset = alignment * ((chunks_.back().used.count + alignment.count - 1) / alignment.count);

    if (chunks_.empty() || offset + size > chunks_.back().buffer->size) {
        const Context& context = store_.context();
        WEFT_TRY(buffer_size(context, name_, std::max<std::size_t>(size.count, 1), 1));
        const Bytes limit{context.properties().vulkan11.maxMemoryAllocationSize};
        // The slack spares a need that creeps up from allocating every time.
        const Bytes chunk_size =
            std::min(std::max({size + size / 8, used(), next_chunk_size_, smallest_chunk}), limit);
        const BufferSpec spec{
            .size = chunk_size, .usage = every_buffer_usage(context), .alignment = chunk_alignment};
        WEFT_SET(auto buffer, BufferState::create(store_, name_, spec, {kind_}));
        chunks_.push_back({std::move(buffer)});
        next_chunk_size_ = {};
        offset = {};
    }
    Chunk& chunk = chunks_.back();
    chunk.used = offset + size;
    return Block{chunk.buffer.get(), offset, chunk.buffer->mapped() + offset.count};
}

Result<> BumpAllocator::flush() const {
    for (const Chunk& chunk : chunks_) WEFT_TRY(chunk.buffer->flush({{}, chunk.used}));
    return {};
}

Result<> BumpAllocator::reset_after(const TimelineState& timeline, std::uint64_t value) {
    WEFT_TRY(timeline.wait(value));
    if (chunks_.empty()) return {};
    const Bytes needed = used();
    const bool sparse = chunks_.front().buffer->size > std::max(needed * 4, smallest_chunk);
    sparse_rounds_ = sparse ? sparse_rounds_ + 1 : 0;
    if (chunks_.size() > 1 || sparse_rounds_ > rounds_before_shrinking) {
        chunks_.clear();
        next_chunk_size_ = needed + needed / 4;
    } else {
        chunks_.front().used = {};
    }
    return {};
}

Bytes BumpAllocator::used() const {
    Bytes total;
    for (const Chunk& chunk : chunks_) total += chunk.used;
    return total;
}

} // namespace weft::detail
