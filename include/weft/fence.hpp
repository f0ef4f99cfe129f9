// Points in time that the CPU and the GPU can wait for, on timeline semaphores. All of it is thread-safe.
#pragma once

#include <weft/error.hpp>

#include <vulkan/vulkan_core.h>

#include <memory>

namespace weft {

namespace detail {
class TimelineState;
} // namespace detail

struct Nanoseconds {
    std::uint64_t count = 0;

    constexpr auto operator<=>(const Nanoseconds&) const = default;
};
inline constexpr Nanoseconds forever{~0ULL};

/// A value on a timeline. A default fence has always been reached.
class Fence {
public:
    Fence() = default;
    Fence(std::shared_ptr<detail::TimelineState> timeline, std::uint64_t value)
        : timeline_(std::move(timeline)), value_(value) {}

    /// Does not block. Also true once the device is lost, which `wait` then reports.
    [[nodiscard]] bool ready() const;
    /// Blocks until it is reached, or fails with `timeout` or `device_lost`.
    [[nodiscard]] Result<> wait(Nanoseconds timeout = forever) const;

    /// For the application's own submissions to wait on.
    [[nodiscard]] VkSemaphore semaphore() const;
    [[nodiscard]] std::uint64_t value() const { return value_; }
    [[nodiscard]] detail::TimelineState* state() const { return timeline_.get(); }

private:
    std::shared_ptr<detail::TimelineState> timeline_;
    std::uint64_t value_ = 0;
};

/// A counter that only rises. Passes signal it and wait for it with `Pass::signal` and `Pass::wait`.
class Timeline {
public:
    Timeline() = default;
    explicit Timeline(std::shared_ptr<detail::TimelineState> state) : state_(std::move(state)) {}

    /// The fence keeps the timeline alive.
    [[nodiscard]] Fence at(std::uint64_t value) const { return {state_, value}; }
    /// From the CPU. `value` is above the present one, and below any that a submitted pass will signal.
    [[nodiscard]] Result<> signal(std::uint64_t value) const;

private:
    std::shared_ptr<detail::TimelineState> state_;
};

} // namespace weft
