#pragma once

#include <cstdint>

namespace weft::test {

/// How often this thread has called operator new, in any form.
[[nodiscard]] std::uint64_t allocations();
/// What this thread has allocated, less what it has freed.
[[nodiscard]] std::int64_t live_bytes();

/// While one exists, the thread is not counted. `Driver` leaves Vulkan's own allocations out with it.
struct Uncounted {
    Uncounted() { ++depth; }
    Uncounted(const Uncounted&) = delete;
    ~Uncounted() { --depth; }

    static inline thread_local int depth = 0;
};

} // namespace weft::test
