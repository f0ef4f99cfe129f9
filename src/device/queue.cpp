#include "device/queue.hpp"

#include "device/context.hpp"

namespace weft::detail {

Result<std::uint64_t> DeviceQueue::submit(Work& work) {
    std::uint64_t value = 0;
    const VkResult result = with_lock([&](VkQueue queue) {
        value = submitted() + 1;
        work.signals.push_back(submit_info(timeline_->semaphore(), value));
        const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                 .waitSemaphoreInfoCount = count_of(work.waits),
                                 .pWaitSemaphoreInfos = work.waits.data(),
                                 .commandBufferInfoCount = count_of(work.commands),
                                 .pCommandBufferInfos = work.commands.data(),
                                 .signalSemaphoreInfoCount = count_of(work.signals),
                                 .pSignalSemaphoreInfos = work.signals.data()};
        const VkResult submitted = timeline_->context().vk.vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE);
        if (submitted == VK_SUCCESS) timeline_->promised = value;
        return submitted;
    });
    WEFT_TRY(check(result, "submit to the GPU"));
    return value;
}

VkResult DeviceQueue::with_lock(FunctionRef<VkResult(VkQueue)> use) {
    const Context& context = timeline_->context();
    if (context.is_lost()) return VK_ERROR_DEVICE_LOST;
    const std::scoped_lock lock(*mutex_);
    context.host().lock(handle_.queue);
    const VkResult result = use(handle_.queue);
    context.host().unlock(handle_.queue);
    return context.watch(result);
}

} // namespace weft::detail
