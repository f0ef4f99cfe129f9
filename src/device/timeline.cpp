#include "device/timeline.hpp"

#include "base/fail.hpp"
#include "device/context.hpp"

namespace weft {
namespace detail {

Result<std::unique_ptr<TimelineState>> TimelineState::create(const Context& context, std::string_view name,
                                                             Signaller signaller) {
    const Vulkan& vk = context.vk;
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    WEFT_SET(auto semaphore, OwnedSemaphore::make(vk, "create timeline", name, vk.vkCreateSemaphore, &info));
    context.set_name(VK_OBJECT_TYPE_SEMAPHORE, semaphore.get(), name);
    auto timeline = std::make_unique<TimelineState>(context, semaphore.get());
    timeline->owned_ = std::move(semaphore);
    timeline->signaller_ = signaller;
    return timeline;
}

std::uint64_t TimelineState::reached() const {
    const Vulkan& vk = context_.vk;
    std::uint64_t value = 0;
    const VkResult result = context_.watch(vk.vkGetSemaphoreCounterValue(vk.device, semaphore_, &value));
    if (result == VK_ERROR_DEVICE_LOST) return ~0ULL;
    if (result == VK_SUCCESS) seen_ = value;
    return seen_;
}

Result<> TimelineState::wait(std::uint64_t value, Nanoseconds timeout) const {
    const Vulkan& vk = context_.vk;
    VkResult result = VK_SUCCESS;
    if (value > seen_ && !context_.is_lost()) {
        const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                       .semaphoreCount = 1,
                                       .pSemaphores = &semaphore_,
                                       .pValues = &value};
        result = vk.vkWaitSemaphores(vk.device, &info, timeout.count);
        if (result == VK_SUCCESS) seen_ = value;
    }
    if (result == VK_TIMEOUT) return fail(ErrorCode::timeout, "the timeline did not reach {} in time", value);
    return check(context_.watch(result), "wait for the GPU");
}

Result<> TimelineState::signal(std::uint64_t value) const {
    const Vulkan& vk = context_.vk;
    if (const std::uint64_t now = reached(); value <= now && !context_.is_lost())
        return fail(ErrorCode::invalid_argument, "cannot signal {}: the timeline is at {} already", value,
                    now);
    const VkSemaphoreSignalInfo info{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, .semaphore = semaphore_, .value = value};
    return check(context_.watch(vk.vkSignalSemaphore(vk.device, &info)), "signal a timeline");
}

} // namespace detail

bool Fence::ready() const {
    return !timeline_ || timeline_->has_reached(value_);
}

Result<> Fence::wait(Nanoseconds timeout) const {
    return timeline_ ? timeline_->wait(value_, timeout) : Result<>{};
}

VkSemaphore Fence::semaphore() const {
    return timeline_ ? timeline_->semaphore() : VK_NULL_HANDLE;
}

Result<> Timeline::signal(std::uint64_t value) const {
    if (!state_) return fail(ErrorCode::invalid_argument, "cannot signal an empty Timeline");
    return state_->signal(value);
}

} // namespace weft
