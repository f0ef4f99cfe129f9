#pragma once

#include "resources/buffer_state.hpp"

namespace weft::detail {

/// Mapped memory for one stretch of GPU work, given back all at once. The same requests after a reset
/// get the same addresses, which is what lets commands be replayed.
class BumpAllocator {
public:
    struct Block {
        const BufferState* buffer = nullptr;
        Bytes offset{};
        std::byte* data = nullptr;

        [[nodiscard]] VkDeviceAddress address() const { return buffer->address + offset.count; }
    };

    BumpAllocator(Store& store, std::string_view name, MemoryKind kind)
        : store_(store), name_(name), kind_(kind) {}

    /// The offset is a multiple of `alignment`; so is the address, for a power of two up to 256.
    [[nodiscard]] Result<Block> allocate(Bytes size, Bytes alignment);
    /// Makes what was written visible to the next submission.
    [[nodiscard]] Result<> flush() const;
    /// Waits for the work that reads the blocks, then takes them back.
    [[nodiscard]] Result<> reset_after(const TimelineState& timeline, std::uint64_t value);

    [[nodiscard]] Bytes used() const;

private:
    struct Chunk {
        std::unique_ptr<BufferState> buffer;
        Bytes used;
    };

    Store& store_;
    std::string_view name_;
    MemoryKind kind_;
    std::vector<Chunk> chunks_;
    Bytes next_chunk_size_;
    std::uint32_t sparse_rounds_ = 0;
};

} // namespace weft::detail
