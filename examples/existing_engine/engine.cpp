#include "engine.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

void check(VkResult result) {
    if (result >= VK_SUCCESS) return;
    std::fprintf(stderr, "Vulkan failed with %d\n", result);
    std::exit(1);
}

} // namespace

Engine::Engine() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance));
    std::uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &physical_device));

    std::array<VkQueueFamilyProperties, 16> families{};
    count = families.size();
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (family < count && (families[family].queueFlags & wanted) != wanted) ++family;
    if (family == count) check(VK_ERROR_FEATURE_NOT_PRESENT);
}

Engine::~Engine() {
    if (device != VK_NULL_HANDLE) {
        vkDestroyCommandPool(device, pool_, nullptr);
        vkDestroyBuffer(device, buffer_, nullptr);
        vkDestroyImage(device, image, nullptr);
        vkFreeMemory(device, buffer_memory_, nullptr);
        vkFreeMemory(device, image_memory_, nullptr);
        vkDestroyDevice(device, nullptr);
    }
    vkDestroyInstance(instance, nullptr);
}

void Engine::start(VkDeviceCreateInfo info) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo one_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = family,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    info.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &one_queue;
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, family, 0, &queue);
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, family};
    check(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    create_resources();
}

VkDeviceMemory Engine::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) const {
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(physical_device, &types);
    // Vulkan guarantees a type for both of the sets of flags that are asked for.
    VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size};
    while ((needs.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
           (types.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        ++info.memoryTypeIndex;
    VkDeviceMemory memory{};
    check(vkAllocateMemory(device, &info, nullptr, &memory));
    return memory;
}

void Engine::create_resources() {
    const VkImageCreateInfo image_info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                       .imageType = VK_IMAGE_TYPE_2D,
                                       .format = format,
                                       .extent = {side, side, 1},
                                       .mipLevels = 1,
                                       .arrayLayers = 1,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .usage = usage};
    VkMemoryRequirements needs{};
    check(vkCreateImage(device, &image_info, nullptr, &image));
    vkGetImageMemoryRequirements(device, image, &needs);
    image_memory_ = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device, image, image_memory_, 0));

    const VkBufferCreateInfo buffer_info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                         .size = sizeof(Picture),
                                         .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check(vkCreateBuffer(device, &buffer_info, nullptr, &buffer_));
    vkGetBufferMemoryRequirements(device, buffer_, &needs);
    buffer_memory_ =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, buffer_, buffer_memory_, 0));
}

void Engine::draw_overlay(VkCommandBuffer commands) {
    const VkClearAttachment white{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 1, 1, 1}}}};
    const VkClearRect square{{{0, 0}, {2, 2}}, 0, 1};
    vkCmdClearAttachments(commands, 1, &white, 1, &square);
}

VkCommandBuffer Engine::record_copy() const {
    const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                          VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {side, side, 1}};
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands{};
    check(vkAllocateCommandBuffers(device, &one, &commands));
    check(vkBeginCommandBuffer(commands, &begin));
    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_, 1, &all);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
                         0, nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands));
    return commands;
}

Engine::Picture Engine::take_screenshot(VkSemaphore timeline, std::uint64_t value) {
    const VkSemaphoreSubmitInfo wait{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, timeline, value,
                                     VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkCommandBufferSubmitInfo copy{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                         record_copy()};
    const VkSubmitInfo2 submission{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &wait, 1, &copy};
    {
        const std::scoped_lock lock(queue_mutex);
        check(vkQueueSubmit2(queue, 1, &submission, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue));
    }
    void* mapped = nullptr;
    Picture picture;
    check(vkMapMemory(device, buffer_memory_, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::memcpy(picture.data(), mapped, sizeof picture);
    vkUnmapMemory(device, buffer_memory_);
    return picture;
}
