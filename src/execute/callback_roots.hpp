#pragma once

#include "base/byte_stream.hpp"
#include "resources/bump_allocator.hpp"

namespace weft::detail {

/// The roots that one thread's callbacks bind. They gather in ordinary memory, and go to the frame's mapped
/// memory a chunk at a time, so a root costs neither a lock nor an uncached write.
class CallbackRoots {
public:
    struct Root {
        std::byte* data; ///< Valid until the next call.
        VkDeviceAddress address;
    };

    /// `mutex` guards `memory`.
    CallbackRoots(BumpAllocator& memory, std::mutex& mutex) : memory_(memory), mutex_(mutex) {}
    CallbackRoots(const CallbackRoots&) = delete;
    ~CallbackRoots() { send(); }

    [[nodiscard]] Result<Root> add(Bytes size);

private:
    static constexpr Bytes chunk_size = 8_KiB;

    void send();

    BumpAllocator& memory_;
    std::mutex& mutex_;
    BumpAllocator::Block chunk_;
    Bytes used_;
    std::array<std::byte, chunk_size.count> gathered_;
};

} // namespace weft::detail
