#include "device/command_pool.hpp"

namespace weft::detail {

Result<std::unique_ptr<CommandPool>> CommandPool::create(const Vulkan& vk, std::uint32_t family) {
    const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = family};
    WEFT_SET(auto pool, Handle::make(vk, "create a command pool", {}, vk.vkCreateCommandPool, &info));
    return std::make_unique<CommandPool>(vk, std::move(pool));
}

Result<VkCommandBuffer> CommandPool::begin(bool once) {
    if (free_.empty()) {
        const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool_.get(),
                                               .commandBufferCount = 1};
        VkCommandBuffer made = VK_NULL_HANDLE;
        WEFT_TRY(check(vk_.vkAllocateCommandBuffers(vk_.device, &info, &made), "allocate a command buffer"));
        free_.push_back(made);
    }
    VkCommandBuffer buffer = free_.back();
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags =
                                            once ? VkFlags{VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT} : 0};
    WEFT_TRY(check(vk_.vkBeginCommandBuffer(buffer, &info), "begin a command buffer"));
    free_.pop_back();
    return buffer;
}

Result<> CommandPool::end(VkCommandBuffer buffer) const {
    return check(vk_.vkEndCommandBuffer(buffer), "record a command buffer");
}

void CommandPool::give_back(VkCommandBuffer buffer, bool ended) {
    // Beginning resets a buffer, but not one that is still recording.
    if (ended || vk_.vkResetCommandBuffer(buffer, 0) == VK_SUCCESS) free_.push_back(buffer);
}

void record_barrier(const Vulkan& vk, VkCommandBuffer commands, VkPipelineStageFlags2 source_stages,
                    VkAccessFlags2 source_accesses, VkPipelineStageFlags2 stages, VkAccessFlags2 accesses) {
    const VkMemoryBarrier2 barrier{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, source_stages, source_accesses, stages, accesses};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vk.vkCmdPipelineBarrier2(commands, &info);
}

void record_full_barrier(const Vulkan& vk, VkCommandBuffer commands) {
    record_barrier(vk, commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT,
                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

} // namespace weft::detail
