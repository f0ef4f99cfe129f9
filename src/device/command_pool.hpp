#pragma once

#include "device/vulkan.hpp"

#include <memory>

namespace weft::detail {

/// Command buffers for one queue family. One thread at a time uses the pool or records into its buffers.
class CommandPool {
public:
    [[nodiscard]] static Result<std::unique_ptr<CommandPool>> create(const Vulkan& vk, std::uint32_t family);

    /// A buffer that has begun recording. It can be submitted more than once unless `once`.
    [[nodiscard]] Result<VkCommandBuffer> begin(bool once);
    [[nodiscard]] Result<> end(VkCommandBuffer buffer) const;
    /// The GPU has finished with it, or never got it; it may be half recorded.
    void give_back(VkCommandBuffer buffer, bool ended);

    using Handle = Owned<VkCommandPool, &Vulkan::vkDestroyCommandPool>;
    CommandPool(const Vulkan& vk, Handle pool) : vk_(vk), pool_(std::move(pool)) {}

private:
    const Vulkan& vk_;
    Handle pool_;
    std::vector<VkCommandBuffer> free_;
};

/// One global barrier.
void record_barrier(const Vulkan& vk, VkCommandBuffer commands, VkPipelineStageFlags2 source_stages,
                    VkAccessFlags2 source_accesses, VkPipelineStageFlags2 stages, VkAccessFlags2 accesses);
/// Between everything before and everything after, the host included.
void record_full_barrier(const Vulkan& vk, VkCommandBuffer commands);

} // namespace weft::detail
