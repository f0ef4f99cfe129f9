// Generated frames, for testing the planner and comparing runs on a device. Part of weft::capture.
#pragma once

#include <weft/frame_description.hpp>

namespace weft::capture {

struct RandomFrameOptions {
    std::uint32_t min_passes = 1;
    std::uint32_t max_passes = 24;
    bool queues = true; ///< Some passes ask for the compute or the transfer queue.

    // Each of these is used in some frames. They are for planning only: a device may not match them.
    bool memory_types = false;
    bool large_granularity = false;
    bool dedicated = false;
    bool small_allocations = false;
    bool fences = false; ///< Passes that wait or signal.
    bool resolves = false;
    bool rare_accesses = false; ///< Acceleration structures, mesh and ray stages, and `Access::any`.
};

inline constexpr RandomFrameOptions every_random_feature{
    .memory_types = true,
    .large_granularity = true,
    .dedicated = true,
    .small_allocations = true,
    .fences = true,
    .resolves = true,
    .rare_accesses = true,
};

/// A frame that `plan::analyse` accepts and whose last pass writes an import. It is the same for a seed and
/// options on every platform.
///
/// By default any device can run it. Images are square and at most 64 texels wide, in `r32u`, `r32f`,
/// `rgba8`, `rgba16f` or `d32f`; depth is only attached or sampled. Buffer ranges are multiples of 64 bytes.
/// A raster pass has at least one attachment, each one mip and layer of the same extent. No use overlaps a
/// write of its own pass, and what a pass reads has been written, if only by an `Effect::write`.
[[nodiscard]] plan::FrameDescription random_frame(std::uint64_t seed, const RandomFrameOptions& options = {});

} // namespace weft::capture
