// The one descriptor set, and the one pipeline layout that goes with it.
#pragma once

#include "device/context.hpp"

#include <weft/root.hpp>

namespace weft::detail {

class ImageState;

/// As images.glsl has them.
enum class HeapBinding : std::uint32_t { sampled, storage, samplers };
inline constexpr std::uint32_t heap_binding_count = 3;

/// Thread-safe. A slot is given back only when its image is destroyed, which waits for the GPU.
class TextureHeap {
public:
    [[nodiscard]] static Result<std::unique_ptr<TextureHeap>> create(const Context& context,
                                                                     const DeviceOptions& options);
    explicit TextureHeap(const Vulkan& vk) : vk_(vk) {}

    [[nodiscard]] Result<std::uint32_t> add(const ImageState& image, ViewType type, VkImageView view);
    /// The slot shows a placeholder until it is used again.
    void remove(ViewType type, std::uint32_t slot);
    void set_placeholder(ViewType type, VkImageView view);
    void set_sampler(std::uint32_t index, VkSampler sampler);

    [[nodiscard]] std::uint32_t used_slots() const;
    [[nodiscard]] std::array<std::uint32_t, 2> capacities() const {
        return {slots_[0].capacity, slots_[1].capacity};
    }
    [[nodiscard]] std::uint32_t sampler_capacity() const { return sampler_capacity_; }
    [[nodiscard]] VkDescriptorSet set() const { return set_; }
    [[nodiscard]] VkPipelineLayout pipeline_layout() const { return pipeline_layout_.get(); }

private:
    struct Slots {
        std::uint32_t capacity = 0;
        std::uint32_t next = placeholder_count;
        std::deque<std::uint32_t> free; // Oldest first, so that a stale index stays harmless the longest.
        std::array<VkImageView, placeholder_count> placeholders{};
    };

    Result<> create_objects();
    void write(HeapBinding binding, std::uint32_t index, const VkDescriptorImageInfo& descriptor);
    void write(ViewType type, std::uint32_t slot, VkImageView view);

    using SetLayout = Owned<VkDescriptorSetLayout, &Vulkan::vkDestroyDescriptorSetLayout>;
    using Pool = Owned<VkDescriptorPool, &Vulkan::vkDestroyDescriptorPool>;
    using PipelineLayout = Owned<VkPipelineLayout, &Vulkan::vkDestroyPipelineLayout>;

    const Vulkan& vk_;
    SetLayout set_layout_;
    Pool pool_;
    PipelineLayout pipeline_layout_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    mutable std::mutex mutex_;
    std::array<Slots, 2> slots_; // Sampled, then storage.
    std::uint32_t sampler_capacity_ = 0;
};

} // namespace weft::detail
