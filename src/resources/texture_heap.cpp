#include "resources/texture_heap.hpp"

#include "base/fail.hpp"
#include "resources/image_state.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// Freed slots are left alone until there are this many, so that checked mode can catch a stale index.
constexpr std::size_t resting_slots = 4096;

constexpr std::array descriptor_types{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                      VK_DESCRIPTOR_TYPE_SAMPLER};

} // namespace

Result<std::unique_ptr<TextureHeap>> TextureHeap::create(const Context& context,
                                                         const DeviceOptions& options) {
    const VkPhysicalDeviceVulkan12Properties& most = context.properties().vulkan12;
    // Each of the three bindings may have a third of what they share.
    const std::uint32_t share =
        std::min(most.maxPerStageUpdateAfterBindResources, most.maxUpdateAfterBindDescriptorsInAllPools) / 3;
    const auto slots = [share](std::uint64_t wanted, std::uint32_t per_stage, std::uint32_t per_set) {
        return static_cast<std::uint32_t>(
            std::min<std::uint64_t>(wanted, std::min({share, per_stage, per_set})));
    };
    auto heap = std::make_unique<TextureHeap>(context.vk);
    heap->slots_[0].capacity = slots(std::uint64_t{options.sampled_slots} + placeholder_count,
                                     most.maxPerStageDescriptorUpdateAfterBindSampledImages,
                                     most.maxDescriptorSetUpdateAfterBindSampledImages);
    heap->slots_[1].capacity = slots(std::uint64_t{options.storage_slots} + placeholder_count,
                                     most.maxPerStageDescriptorUpdateAfterBindStorageImages,
                                     most.maxDescriptorSetUpdateAfterBindStorageImages);
    heap->sampler_capacity_ = slots(
        std::min(Token::max_samplers, context.limits().maxSamplerAllocationCount) / 2,
        most.maxPerStageDescriptorUpdateAfterBindSamplers, most.maxDescriptorSetUpdateAfterBindSamplers);
    WEFT_TRY(heap->create_objects());
    context.set_name(VK_OBJECT_TYPE_DESCRIPTOR_SET, heap->set_, "texture heap");
    return heap;
}

Result<> TextureHeap::create_objects() {
    constexpr std::string_view action = "create the texture heap";
    const std::array counts{slots_[0].capacity, slots_[1].capacity, sampler_capacity_};
    std::array<VkDescriptorSetLayoutBinding, heap_binding_count> bindings{};
    std::array<VkDescriptorPoolSize, heap_binding_count> sizes{};
    std::array<VkDescriptorBindingFlags, heap_binding_count> flags{};
    for (std::uint32_t index = 0; index < heap_binding_count; ++index) {
        bindings[index] = {index, descriptor_types[index], counts[index], VK_SHADER_STAGE_ALL};
        sizes[index] = {descriptor_types[index], counts[index]};
        flags[index] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                       VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                       VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }

    const VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, heap_binding_count,
        flags.data()};
    const VkDescriptorSetLayoutCreateInfo layout{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &binding_flags,
        VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, heap_binding_count, bindings.data()};
    WEFT_SET(set_layout_, SetLayout::make(vk_, action, {}, vk_.vkCreateDescriptorSetLayout, &layout));

    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                          .maxSets = 1,
                                          .poolSizeCount = heap_binding_count,
                                          .pPoolSizes = sizes.data()};
    WEFT_SET(pool_, Pool::make(vk_, action, {}, vk_.vkCreateDescriptorPool, &pool));

    VkDescriptorSetLayout set_layout = set_layout_.get();
    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                          pool_.get(), 1, &set_layout};
    WEFT_TRY(check(vk_.vkAllocateDescriptorSets(vk_.device, &set, &set_), action));

    const VkPushConstantRange root_pointer{VK_SHADER_STAGE_ALL, 0, sizeof(VkDeviceAddress)};
    const VkPipelineLayoutCreateInfo pipeline{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .setLayoutCount = 1,
                                              .pSetLayouts = &set_layout,
                                              .pushConstantRangeCount = 1,
                                              .pPushConstantRanges = &root_pointer};
    WEFT_SET(pipeline_layout_, PipelineLayout::make(vk_, action, {}, vk_.vkCreatePipelineLayout, &pipeline));
    return {};
}

Result<std::uint32_t> TextureHeap::add(const ImageState& image, ViewType type, VkImageView view) {
    const std::scoped_lock lock(mutex_);
    Slots& slots = slots_[type.storage];
    const bool has_fresh = slots.next < slots.capacity;
    if (!has_fresh && slots.free.empty())
        return fail(ErrorCode::heap_full, "no heap slot is left for image '{}': all {} {} are in use",
                    image.name, slots.capacity - placeholder_count,
                    type.storage ? "storage_slots" : "sampled_slots");
    const bool takes_fresh = has_fresh && slots.free.size() < resting_slots;
    const std::uint32_t slot = takes_fresh ? slots.next++ : slots.free.front();
    if (!takes_fresh) slots.free.pop_front();
    write(type, slot, view);
    return slot;
}

void TextureHeap::remove(ViewType type, std::uint32_t slot) {
    const std::scoped_lock lock(mutex_);
    Slots& slots = slots_[type.storage];
    write(type, slot, slots.placeholders[placeholder_slot(type)]);
    slots.free.push_back(slot);
}

void TextureHeap::set_placeholder(ViewType type, VkImageView view) {
    const std::scoped_lock lock(mutex_);
    slots_[type.storage].placeholders[placeholder_slot(type)] = view;
    write(type, placeholder_slot(type), view);
}

void TextureHeap::set_sampler(std::uint32_t index, VkSampler sampler) {
    const std::scoped_lock lock(mutex_);
    write(HeapBinding::samplers, index, {.sampler = sampler});
}

std::uint32_t TextureHeap::used_slots() const {
    const std::scoped_lock lock(mutex_);
    std::uint32_t used = 0;
    for (const Slots& slots : slots_) used += slots.next - placeholder_count - count_of(slots.free);
    return used;
}

void TextureHeap::write(ViewType type, std::uint32_t slot, VkImageView view) {
    if (view == VK_NULL_HANDLE) return; // No shader has this type, so it has no placeholder.
    write(type.storage ? HeapBinding::storage : HeapBinding::sampled, slot,
          {.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL});
}

void TextureHeap::write(HeapBinding binding, std::uint32_t index, const VkDescriptorImageInfo& descriptor) {
    const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .dstBinding = std::to_underlying(binding),
                                      .dstArrayElement = index,
                                      .descriptorCount = 1,
                                      .descriptorType = descriptor_types[std::to_underlying(binding)],
                                      .pImageInfo = &descriptor};
    vk_.vkUpdateDescriptorSets(vk_.device, 1, &update, 0, nullptr);
}

} // namespace weft::detail
