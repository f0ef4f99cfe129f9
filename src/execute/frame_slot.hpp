#pragma once

#include "execute/frame_checks.hpp"
#include "execute/timer.hpp"
#include "resources/bump_allocator.hpp"

namespace weft::detail {

/// What one frame in flight has to itself. The slots take turns.
struct FrameSlot {
    FrameSlot(Store& store, std::uint32_t number)
        : index(number), roots(store, "roots", MemoryKind::upload),
          data(store, "frame data", MemoryKind::upload), timer(store), checks(store) {}

    std::uint32_t index;
    BumpAllocator roots;
    BumpAllocator data; ///< Apart from the roots, whose addresses must not move when its size changes.
    Timer timer;
    FrameChecks checks;
    std::uint64_t done_at = 0; ///< On the graphics timeline.
};

} // namespace weft::detail
