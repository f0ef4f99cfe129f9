#include "plain.hpp"

namespace weft::wide {

#define WEFT_FIND(name) reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(device.vulkan().device, #name))

Plain::Plain(const Device& device, std::uint32_t threads)
    : draw(WEFT_FIND(vkCmdDraw)), dispatch(WEFT_FIND(vkCmdDispatch)),
      push_constants_(WEFT_FIND(vkCmdPushConstants)), device_(device.vulkan().device),
      queue_(device.vulkan().queues[0].queue) {
    vkGetPhysicalDeviceMemoryProperties(device.vulkan().physical_device, &memory_);
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    need(vkCreateFence(device_, &fence, nullptr, &fence_));
    const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, 32};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range};
    need(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));
    for (; threads > 0; --threads) {
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = device.vulkan().queues[0].family};
        need(vkCreateCommandPool(device_, &pool, nullptr, &pools_.emplace_back()));
        const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = pools_.back(),
                                                 .commandBufferCount = 1};
        need(vkAllocateCommandBuffers(device_, &buffer, &buffers_.emplace_back()));
    }
}

Plain::~Plain() {
    for (VkCommandPool pool : pools_) vkDestroyCommandPool(device_, pool, nullptr);
    release();
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyFence(device_, fence_, nullptr);
}

void Plain::release() {
    for (; !clean_ups_.empty(); clean_ups_.pop_back()) clean_ups_.back()();
}

VkCommandBuffer Plain::begin(std::uint32_t thread) const {
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    need(vkResetCommandPool(device_, pools_[thread], 0));
    need(vkBeginCommandBuffer(buffers_[thread], &info));
    return buffers_[thread];
}

void Plain::submit(std::uint32_t threads) const {
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = threads,
                            .pCommandBuffers = buffers_.data()};
    need(vkQueueSubmit(queue_, 1, &info, fence_));
}

void Plain::wait() const {
    need(vkWaitForFences(device_, 1, &fence_, VK_TRUE, ~0ULL));
    need(vkResetFences(device_, 1, &fence_));
}

void Plain::run(FunctionRef<void(VkCommandBuffer)> record) const {
    VkCommandBuffer commands = begin();
    record(commands);
    need(vkEndCommandBuffer(commands));
    submit();
    wait();
}

VkDeviceMemory Plain::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
    for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1) == 0 ||
            (memory_.memoryTypes[type].propertyFlags & wanted) != wanted)
            continue;
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        need(vkAllocateMemory(device_, &info, nullptr, &memory));
        return own(memory, vkFreeMemory);
    }
    throw std::runtime_error("the device has no suitable memory type");
}

Plain::Staging Plain::staging(Bytes size, bool cached) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size.count,
                                  .usage =
                                      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    need(vkCreateBuffer(device_, &info, nullptr, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_, own(buffer, vkDestroyBuffer), &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                            (cached ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0));
    need(vkBindBufferMemory(device_, buffer, memory, 0));
    void* bytes = nullptr;
    need(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return {buffer, static_cast<std::byte*>(bytes)};
}

std::vector<VkImage> Plain::images(std::size_t count, Format format, Extent extent, VkImageUsageFlags usage) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = to_vk(format),
                                 .extent = {extent.width, extent.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage};
    std::vector<VkImage> made(count);
    VkMemoryRequirements needs{};
    for (VkImage& image : made) {
        need(vkCreateImage(device_, &info, nullptr, &image));
        vkGetImageMemoryRequirements(device_, own(image, vkDestroyImage), &needs);
    }
    const Bytes stride = align_up({needs.size}, {needs.alignment});
    needs.size = stride.count * count;
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    for (std::size_t index = 0; index < count; ++index)
        need(vkBindImageMemory(device_, made[index], memory, stride.count * index));
    return made;
}

VkImageView Plain::view(VkImage image, Format format) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = to_vk(format),
                                     .subresourceRange = {format_info(format).aspects, 0, 1, 0, 1}};
    VkImageView made = VK_NULL_HANDLE;
    need(vkCreateImageView(device_, &info, nullptr, &made));
    return own(made, vkDestroyImageView);
}

VkPipelineShaderStageCreateInfo Plain::stage(const Shader& shader, VkShaderStageFlagBits kind) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = shader.code.size_bytes(),
                                        .pCode = shader.code.data()};
    VkShaderModule module = VK_NULL_HANDLE;
    need(vkCreateShaderModule(device_, &info, nullptr, &module));
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = own(module, vkDestroyShaderModule),
            .pName = "main"};
}

VkPipeline Plain::compute(const Shader& shader) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stage(shader, VK_SHADER_STAGE_COMPUTE_BIT),
                                           .layout = layout_};
    VkPipeline made = VK_NULL_HANDLE;
    need(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &made));
    return own(made, vkDestroyPipeline);
}

VkPipeline Plain::depth_only(const Shader& vertex, Extent extent) {
    const VkPipelineShaderStageCreateInfo shader = stage(vertex, VK_SHADER_STAGE_VERTEX_BIT);
    const VkViewport viewport{0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height),
                              0, 1};
    const VkRect2D scissor{{}, {extent.width, extent.height}};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo area{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = 1,
                                            .pStages = &shader,
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &area,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .layout = layout_};
    VkPipeline made = VK_NULL_HANDLE;
    need(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &made));
    return own(made, vkDestroyPipeline);
}

void Plain::barrier(VkCommandBuffer commands, VkPipelineStageFlags2 from, VkPipelineStageFlags2 to) {
    const VkMemoryBarrier2 memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                  .srcStageMask = from,
                                  .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                  .dstStageMask = to,
                                  .dstAccessMask =
                                      VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &memory};
    vkCmdPipelineBarrier2(commands, &info);
}

void Plain::initialise(VkCommandBuffer commands, std::span<const VkImage> images) {
    std::vector<VkImageMemoryBarrier2> barriers;
    barriers.reserve(images.size());
    for (VkImage image : images)
        barriers.push_back({.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                            .dstStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                            .dstAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                            .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                            .image = image,
                            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = static_cast<std::uint32_t>(barriers.size()),
                                .pImageMemoryBarriers = barriers.data()};
    vkCmdPipelineBarrier2(commands, &info);
}

} // namespace weft::wide
