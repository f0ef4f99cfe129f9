// What frames did and what they cost. These are plain values; a copy keeps its plan alive.
#pragma once

#include <weft/fence.hpp>
#include <weft/plan.hpp>

namespace weft {

/// A live frame as the planner saw it, ready for the functions of <weft/capture.hpp>.
struct PlannedFrame {
    plan::FrameDescription description{};
    plan::Plan plan{};
};

struct FrameReport {
    /// The same object for as long as the plan is reused; null before the first frame.
    std::shared_ptr<const PlannedFrame> planned{};
    bool plan_was_cached = false;
    std::uint32_t passes = 0; ///< That ran.
    std::uint32_t culled_passes = 0;
    std::uint32_t recorded_passes = 0; ///< The others were replayed.
    std::uint32_t barriers = 0;
    std::uint32_t submissions = 0;
    Bytes transient_bytes{}; ///< The heap space that the plan needs.
    Bytes unaliased_bytes{}; ///< What the transients would need without aliasing.
};

/// GPU times, counted from the start of the frame. Passes of one batch may overlap.
struct GpuTimes {
    struct Span {
        Nanoseconds start{};
        Nanoseconds end{};
    };

    std::shared_ptr<const PlannedFrame> planned{}; ///< Null until a timed frame has finished.
    Table<plan::PassId, Span> passes{};            ///< Zero for a culled pass, or a queue with no clock.
    Nanoseconds frame{};
};

/// What the Gpu holds now.
struct MemoryReport {
    Bytes device_bytes{};                ///< All memory that the allocator has taken from Vulkan.
    Bytes transient_heaps{};             ///< The part of it in which transients live.
    std::uint32_t transient_handles = 0; ///< Pooled images and buffers.
    std::uint32_t cached_plans = 0;
    std::uint32_t heap_slots = 0; ///< Image views that shaders can index.
};

} // namespace weft
