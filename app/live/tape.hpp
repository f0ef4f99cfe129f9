// Captures the Vulkan calls of a frame and makes them again, as a hand-written renderer would.
#pragma once

#include <weft/gpu.hpp>

namespace weft::app {

/// Vulkan's functions carry no user data, so one exists at a time.
class Tape {
public:
    /// For the Gpu that is watched, and for its callbacks.
    static const PFN_vkGetInstanceProcAddr loader;
    static const PFN_vkGetDeviceProcAddr device_function;

    /// Vulkan objects and allocations that a watched Gpu has made so far.
    [[nodiscard]] static std::uint64_t objects_created();

    /// Captures the commands and submissions of `submit_frame`, which records the whole of one frame.
    [[nodiscard]] static Result<Tape> capture(const Device& device, FunctionRef<Result<>()> submit_frame);

    /// Records and submits it all again, into the same command buffers: the watched Gpu must be idle and
    /// submit nothing more.
    [[nodiscard]] Result<> play();
    /// Waits for what was played.
    [[nodiscard]] Result<> wait() const;

    struct Contents;

private:
    explicit Tape(std::shared_ptr<Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<Contents> contents_;
};

} // namespace weft::app
