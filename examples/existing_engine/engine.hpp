// Stands for a Vulkan application that was written without Weft. It owns a device, a queue and an image.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <mutex>

class Engine {
public:
    static constexpr std::uint32_t side = 4;
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    static constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    using Picture = std::array<std::uint32_t, std::size_t{side} * side>;

    /// Makes the instance and picks a GPU. Every function here ends the program if Vulkan fails.
    Engine();
    Engine(const Engine&) = delete;
    ~Engine();

    /// Makes the device and everything on it. The caller has filled in features and extensions.
    void start(VkDeviceCreateInfo info);
    /// Inside a rendering scope: a white square at the top left.
    static void draw_overlay(VkCommandBuffer commands);
    /// Waits for the semaphore on the GPU, then copies the image, which is in `TRANSFER_SRC_OPTIMAL`.
    Picture take_screenshot(VkSemaphore timeline, std::uint64_t value);

    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkDevice device{};
    VkQueue queue{};
    std::uint32_t family = 0;
    std::mutex queue_mutex;
    VkImage image{};

private:
    [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs,
                                          VkMemoryPropertyFlags flags) const;
    void create_resources();
    [[nodiscard]] VkCommandBuffer record_copy() const;

    VkDeviceMemory image_memory_{};
    VkBuffer buffer_{};
    VkDeviceMemory buffer_memory_{};
    VkCommandPool pool_{};
};
