// Just enough plain Vulkan to set beside Weft, on the same device and queue.
#pragma once

#include "wide.hpp"

#include <functional>

namespace weft::wide {

/// Destroys what it has made when it goes.
class Plain {
public:
    struct Staging {
        VkBuffer buffer;
        std::byte* bytes;
    };

    explicit Plain(const Device& device, std::uint32_t threads = 1);
    Plain(const Plain&) = delete;
    ~Plain();

    /// Resets the thread's pool and begins its command buffer.
    [[nodiscard]] VkCommandBuffer begin(std::uint32_t thread = 0) const;
    /// Submits the ended command buffers of the first `threads`.
    void submit(std::uint32_t threads = 1) const;
    void wait() const;
    /// Records, submits and waits.
    void run(FunctionRef<void(VkCommandBuffer)> record) const;

    [[nodiscard]] Staging staging(Bytes size, bool cached);
    /// Binds them all in one new allocation.
    [[nodiscard]] std::vector<VkImage> images(std::size_t count, Format format, Extent extent,
                                              VkImageUsageFlags usage);
    VkImageView view(VkImage image, Format format);
    [[nodiscard]] VkPipeline compute(const Shader& shader);
    /// Draws into 32-bit depth of this size.
    [[nodiscard]] VkPipeline depth_only(const Shader& vertex, Extent extent);
    /// Destroys what the functions above have made.
    void release();

    static void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 from, VkPipelineStageFlags2 to);
    /// From `UNDEFINED` to `GENERAL`, for copies.
    static void initialise(VkCommandBuffer commands, std::span<const VkImage> images);

    void push(VkCommandBuffer commands, const auto& constants) const {
        push_constants_(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof constants, &constants);
    }

    // Called for each draw, so they go round the loader as Weft's calls do.
    PFN_vkCmdDraw draw;
    PFN_vkCmdDispatch dispatch;

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted);
    VkPipelineShaderStageCreateInfo stage(const Shader& shader, VkShaderStageFlagBits kind);

    template <class Handle>
    Handle own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        clean_ups_.emplace_back([device = device_, handle, destroy] { destroy(device, handle, nullptr); });
        return handle;
    }

    PFN_vkCmdPushConstants push_constants_;
    VkDevice device_;
    VkQueue queue_;
    VkPhysicalDeviceMemoryProperties memory_{};
    VkFence fence_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    std::vector<VkCommandPool> pools_;
    std::vector<VkCommandBuffer> buffers_;
    std::vector<std::function<void()>> clean_ups_;
};

} // namespace weft::wide
