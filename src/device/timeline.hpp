#pragma once

#include "device/graveyard.hpp"
#include "device/vulkan.hpp"

#include <weft/fence.hpp>

#include <atomic>

namespace weft::detail {

class Context;

/// A timeline semaphore. Thread-safe.
class TimelineState : public Retirable {
public:
    enum class Signaller : std::uint8_t { user, queue };

    [[nodiscard]] static Result<std::unique_ptr<TimelineState>>
    create(const Context& context, std::string_view name, Signaller signaller);
    /// Borrows the semaphore.
    TimelineState(const Context& context, VkSemaphore semaphore) : context_(context), semaphore_(semaphore) {}

    /// On a lost device, the highest value: nothing is running there.
    [[nodiscard]] std::uint64_t reached() const;
    [[nodiscard]] bool has_reached(std::uint64_t value) const { return value <= seen_ || value <= reached(); }
    [[nodiscard]] Result<> wait(std::uint64_t value, Nanoseconds timeout = forever) const;
    [[nodiscard]] Result<> signal(std::uint64_t value) const;

    [[nodiscard]] const Context& context() const { return context_; }
    [[nodiscard]] VkSemaphore semaphore() const { return semaphore_; }
    [[nodiscard]] Signaller signaller() const { return signaller_; }

    /// The highest value that a submitted pass signals.
    std::atomic<std::uint64_t> promised = 0;

private:
    const Context& context_;
    OwnedSemaphore owned_;
    VkSemaphore semaphore_;
    Signaller signaller_ = Signaller::user;
    mutable std::atomic<std::uint64_t> seen_ = 0; // Saves asking the driver again.
};

/// Waits or signals with every stage.
[[nodiscard]] inline VkSemaphoreSubmitInfo submit_info(VkSemaphore semaphore, std::uint64_t value = 0) {
    return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
            .semaphore = semaphore,
            .value = value,
            .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

} // namespace weft::detail
