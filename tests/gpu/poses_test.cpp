// The device at hand poses as others.
#include "gpu/watched.hpp"
#include "gpu/workload.hpp"

#include <cstring>
#include <map>
#include <set>

namespace weft::test {
namespace {

template <class T>
T* find_in_chain(const void* next, VkStructureType type) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(next); link != nullptr; link = link->pNext)
        if (link->sType == type) return reinterpret_cast<T*>(const_cast<VkBaseInStructure*>(link));
    return nullptr;
}

/// What the replaced functions share.
struct Pose {
    std::function<void(VkPhysicalDeviceLimits&)> limits = [](VkPhysicalDeviceLimits&) {};
    std::function<void(VkMemoryRequirements2&, bool is_image)> requirements = [](VkMemoryRequirements2&,
                                                                                 bool) {};
    std::function<VkResult(VkMemoryAllocateInfo&)> allocate = [](VkMemoryAllocateInfo&) {
        return VK_SUCCESS;
    };
    VkDeviceSize largest_allocation = 0;

    struct Memory {
        VkDeviceSize size = 0;
        std::byte* mapped = nullptr;
        std::vector<std::byte> cache{};
    };
    std::map<VkDeviceMemory, Memory> memory;
    std::array<std::uint32_t, 3> real_types{};
    std::map<VkCommandPool, std::uint32_t> pool_families;
    std::map<VkCommandBuffer, std::uint32_t> command_families;
    std::map<VkFormat, std::set<VkSharingMode>> sharing;
};

Pose& pose() {
    static Pose current;
    return current;
}

class Poses : public Watched {
protected:
    Poses() {
        pose() = {};
        WEFT_REPLACE(vkGetPhysicalDeviceProperties,
                     [](VkPhysicalDevice adapter, VkPhysicalDeviceProperties* properties) {
                         WEFT_REAL(vkGetPhysicalDeviceProperties)(adapter, properties);
                         pose().limits(properties->limits);
                     });
        WEFT_REPLACE(vkGetPhysicalDeviceProperties2,
                     [](VkPhysicalDevice adapter, VkPhysicalDeviceProperties2* all) {
                         WEFT_REAL(vkGetPhysicalDeviceProperties2)(adapter, all);
                         pose().limits(all->properties.limits);
                         auto* vulkan11 = find_in_chain<VkPhysicalDeviceVulkan11Properties>(
                             all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
                         if (vulkan11 && pose().largest_allocation != 0)
                             vulkan11->maxMemoryAllocationSize = pose().largest_allocation;
                     });
#define WEFT_POSE_REQUIREMENTS(name, is_image)                                                \
    WEFT_REPLACE(name, [](VkDevice device, const auto* info, VkMemoryRequirements2* answer) { \
        WEFT_REAL(name)(device, info, answer);                                                \
        pose().requirements(*answer, is_image);                                               \
    })
        WEFT_POSE_REQUIREMENTS(vkGetDeviceImageMemoryRequirements, true);
        WEFT_POSE_REQUIREMENTS(vkGetImageMemoryRequirements2, true);
        WEFT_POSE_REQUIREMENTS(vkGetDeviceBufferMemoryRequirements, false);
        WEFT_POSE_REQUIREMENTS(vkGetBufferMemoryRequirements2, false);
        WEFT_REPLACE(vkAllocateMemory, [](VkDevice device, const VkMemoryAllocateInfo* wanted,
                                          const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
            VkMemoryAllocateInfo info = *wanted;
            VkResult result = pose().allocate(info);
            if (result == VK_SUCCESS) result = WEFT_REAL(vkAllocateMemory)(device, &info, callbacks, memory);
            if (result == VK_SUCCESS) pose().memory[*memory] = {info.allocationSize};
            return result;
        });
    }

    /// Type 0 is for images, 1 for buffers, and 2 is mappable.
    static void pose_with_three_types(VkMemoryPropertyFlags mappable) {
        static VkMemoryPropertyFlags mappable_flags = 0;
        mappable_flags = mappable;
        WEFT_REPLACE(vkGetPhysicalDeviceMemoryProperties, [](VkPhysicalDevice adapter,
                                                             VkPhysicalDeviceMemoryProperties* memory) {
            WEFT_REAL(vkGetPhysicalDeviceMemoryProperties)(adapter, memory);
            const auto real = std::to_array(memory->memoryTypes);
            const std::array<VkMemoryPropertyFlags, 3> flags{
                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, mappable_flags};
            memory->memoryTypeCount = 3;
            for (std::size_t type = 0; type < 3; ++type) {
                const auto* twin = std::ranges::find_if(
                    real, [&](VkMemoryType it) { return (it.propertyFlags & flags[type]) == flags[type]; });
                pose().real_types[type] = static_cast<std::uint32_t>(twin - real.data());
                memory->memoryTypes[type] = {flags[type], twin->heapIndex};
            }
        });
        pose().requirements = [](VkMemoryRequirements2& answer, bool is_image) {
            answer.memoryRequirements.memoryTypeBits = is_image ? 0b001 : 0b110;
        };
        pose().allocate = [](VkMemoryAllocateInfo& info) {
            return info.memoryTypeIndex = pose().real_types[info.memoryTypeIndex], VK_SUCCESS;
        };
    }

    /// Returns the last frame's plan.
    std::shared_ptr<const PlannedFrame> expect_workload_passes() {
        std::shared_ptr<const PlannedFrame> planned;
        EXPECT_TRUE(run_workload([&] { return make_gpu(); },
                                 [](const auto& step) { return must(step()), true; }, &planned));
        return planned;
    }
};

TEST_F(Poses, SeveralMemoryTypes) {
    pose_with_three_types(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    EXPECT_EQ(expect_workload_passes()->plan.heaps.size(), 2U);
}

TEST_F(Poses, MemoryThatIsNotCoherent) {
    // The CPU gets a copy, which only flushing and invalidating bring into step.
    pose_with_three_types(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    pose().limits = [](VkPhysicalDeviceLimits& limits) { limits.nonCoherentAtomSize = 256; };
    WEFT_REPLACE(vkMapMemory, [](VkDevice device, VkDeviceMemory handle, VkDeviceSize, VkDeviceSize,
                                 VkMemoryMapFlags flags, void** data) {
        Pose::Memory& memory = pose().memory[handle];
        const VkResult result = WEFT_REAL(vkMapMemory)(device, handle, 0, VK_WHOLE_SIZE, flags, data);
        memory.mapped = static_cast<std::byte*>(*data);
        memory.cache.resize(memory.size);
        *data = memory.cache.data();
        return result;
    });
    WEFT_REPLACE(vkFlushMappedMemoryRanges, [](VkDevice, std::uint32_t, const VkMappedMemoryRange* range) {
        Pose::Memory& memory = pose().memory[range->memory];
        EXPECT_EQ(range->offset % 256, 0U);
        std::memcpy(memory.mapped + range->offset, &memory.cache[range->offset], range->size);
        return VK_SUCCESS;
    });
    WEFT_REPLACE(vkInvalidateMappedMemoryRanges,
                 [](VkDevice, std::uint32_t, const VkMappedMemoryRange* range) {
                     Pose::Memory& memory = pose().memory[range->memory];
                     std::memcpy(&memory.cache[range->offset], memory.mapped + range->offset, range->size);
                     return VK_SUCCESS;
                 });
    expect_workload_passes();
    EXPECT_GT(calls("vkFlushMappedMemoryRanges"), 0U);
    options.device.check_seed = 1;
    expect_workload_passes();
}

TEST_F(Poses, TheLargestGranularity) {
    pose().limits = [](VkPhysicalDeviceLimits& limits) { limits.bufferImageGranularity = 131'072; };
    const auto planned = expect_workload_passes(); // It verifies each plan against these limits.
    EXPECT_EQ(planned->description.limits.granularity, 128_KiB);
}

TEST_F(Poses, ImagesThatRequireMemoryOfTheirOwn) {
    pose().requirements = [](VkMemoryRequirements2& answer, bool is_image) {
        auto* dedicated = find_in_chain<VkMemoryDedicatedRequirements>(
            &answer, VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS);
        if (is_image && dedicated) dedicated->requiresDedicatedAllocation = VK_TRUE;
    };
    static std::uint64_t dedicated_images = 0;
    dedicated_images = 0;
    pose().allocate = [](VkMemoryAllocateInfo& info) {
        const auto* dedicated = find_in_chain<VkMemoryDedicatedAllocateInfo>(
            &info, VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO);
        dedicated_images += dedicated && dedicated->image;
        return VK_SUCCESS;
    };
    EXPECT_EQ(std::ranges::count(expect_workload_passes()->plan.heaps, true, &plan::Heap::dedicated), 2);
    EXPECT_EQ(dedicated_images, calls("vkCreateImage") - calls("vkCreateImageView"));
}

TEST_F(Poses, AllocationsOfOneGibibyteAtMost) {
    pose().largest_allocation = (1_GiB).count;
    pose().allocate = [](VkMemoryAllocateInfo& info) {
        return info.allocationSize <= (1_GiB).count ? VK_SUCCESS : VK_ERROR_OUT_OF_DEVICE_MEMORY;
    };
    constexpr std::size_t words = 140'000'000;
    Frame f = gpu().begin_frame();
    const auto a = f.buffer<uint>("a", words).slice(words - 1, 1);
    const auto b = f.buffer<uint>("b", words).slice(words - 1, 1);
    f.fill(a, 2);
    f.dispatch(mix(), groups(1), {.a = a, .to = b});
    EXPECT_THAT(result_of(f, b), ElementsAre(6));
    EXPECT_EQ(last_plan().heaps.size(), 2U);
    EXPECT_TRUE(fails(gpu().create_buffer<uint>("too large", 2 * words), ErrorCode::limit_exceeded,
                      {"'too large'", "1.0 GiB"}));
}

/// The real device gets one family.
template <class CreateInfo>
CreateInfo unshared(CreateInfo info) {
    EXPECT_EQ(info.queueFamilyIndexCount, info.sharingMode == VK_SHARING_MODE_CONCURRENT ? 3U : 0U);
    info.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    return info;
}

void pose_with_three_families() {
    WEFT_REPLACE(vkGetPhysicalDeviceQueueFamilyProperties,
                 [](VkPhysicalDevice, std::uint32_t* count, VkQueueFamilyProperties* families) {
                     constexpr std::array<VkQueueFlags, 3> flags{VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT,
                                                                 VK_QUEUE_COMPUTE_BIT, VK_QUEUE_TRANSFER_BIT};
                     *count = 3;
                     for (std::size_t index = 0; families && index < 3; ++index)
                         families[index] = {flags[index], 1, index < 2 ? 64U : 0U, {1, 1, 1}};
                 });
    WEFT_REPLACE(vkCreateDevice, [](VkPhysicalDevice adapter, const VkDeviceCreateInfo* wanted,
                                    const VkAllocationCallbacks* callbacks, VkDevice* device) {
        VkDeviceCreateInfo info = *wanted;
        info.queueCreateInfoCount = 1;
        return WEFT_REAL(vkCreateDevice)(adapter, &info, callbacks, device);
    });
    WEFT_REPLACE(vkGetDeviceQueue, [](VkDevice device, std::uint32_t, std::uint32_t, VkQueue* queue) {
        WEFT_REAL(vkGetDeviceQueue)(device, 0, 0, queue);
    });
    WEFT_REPLACE(vkCreateCommandPool, [](VkDevice device, const VkCommandPoolCreateInfo* wanted,
                                         const VkAllocationCallbacks* callbacks, VkCommandPool* pool) {
        const VkCommandPoolCreateInfo info{wanted->sType, nullptr, wanted->flags, 0};
        const VkResult result = WEFT_REAL(vkCreateCommandPool)(device, &info, callbacks, pool);
        return pose().pool_families[*pool] = wanted->queueFamilyIndex, result;
    });
    WEFT_REPLACE(vkAllocateCommandBuffers, [](VkDevice device, const VkCommandBufferAllocateInfo* info,
                                              VkCommandBuffer* commands) {
        const VkResult result = WEFT_REAL(vkAllocateCommandBuffers)(device, info, commands);
        return pose().command_families[*commands] = pose().pool_families[info->commandPool], result;
    });
    WEFT_REPLACE(vkCreateBuffer, [](VkDevice device, const VkBufferCreateInfo* wanted,
                                    const VkAllocationCallbacks* callbacks, VkBuffer* buffer) {
        const VkBufferCreateInfo info = unshared(*wanted);
        return WEFT_REAL(vkCreateBuffer)(device, &info, callbacks, buffer);
    });
    WEFT_REPLACE(vkCreateImage, [](VkDevice device, const VkImageCreateInfo* wanted,
                                   const VkAllocationCallbacks* callbacks, VkImage* image) {
        pose().sharing[wanted->format].insert(wanted->sharingMode);
        const VkImageCreateInfo info = unshared(*wanted);
        return WEFT_REAL(vkCreateImage)(device, &info, callbacks, image);
    });
    WEFT_REPLACE(
        vkGetDeviceBufferMemoryRequirements,
        [](VkDevice device, const VkDeviceBufferMemoryRequirements* wanted, VkMemoryRequirements2* answer) {
            const VkBufferCreateInfo info = unshared(*wanted->pCreateInfo);
            const VkDeviceBufferMemoryRequirements request{wanted->sType, nullptr, &info};
            WEFT_REAL(vkGetDeviceBufferMemoryRequirements)(device, &request, answer);
        });
    WEFT_REPLACE(
        vkGetDeviceImageMemoryRequirements,
        [](VkDevice device, const VkDeviceImageMemoryRequirements* wanted, VkMemoryRequirements2* answer) {
            const VkImageCreateInfo info = unshared(*wanted->pCreateInfo);
            const VkDeviceImageMemoryRequirements request{wanted->sType, nullptr, &info};
            WEFT_REAL(vkGetDeviceImageMemoryRequirements)(device, &request, answer);
        });
}

TEST_F(Poses, SeparateQueueFamilies) {
    pose_with_three_families();
    WEFT_REPLACE(vkCmdPipelineBarrier2, [](VkCommandBuffer commands, const VkDependencyInfo* info) {
        constexpr VkPipelineStageFlags2 anywhere = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT |
                                                   VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT |
                                                   VK_PIPELINE_STAGE_2_HOST_BIT;
        constexpr std::array<VkPipelineStageFlags2, 3> allowed{
            ~0ULL, anywhere | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, anywhere};
        for (const VkMemoryBarrier2& barrier : std::span(info->pMemoryBarriers, info->memoryBarrierCount))
            EXPECT_EQ((barrier.srcStageMask | barrier.dstStageMask) &
                          ~allowed[pose().command_families[commands]],
                      0U);
        WEFT_REAL(vkCmdPipelineBarrier2)(commands, info);
    });
    expect_workload_passes();
    EXPECT_THAT(pose().sharing[VK_FORMAT_R32_SFLOAT], ElementsAre(VK_SHARING_MODE_CONCURRENT));
    EXPECT_THAT(pose().sharing[VK_FORMAT_D32_SFLOAT],
                ElementsAre(VK_SHARING_MODE_EXCLUSIVE)); // It stays on one queue.
}

TEST_F(Poses, NoOptionalExtensions) {
    WEFT_REPLACE(vkEnumerateDeviceExtensionProperties,
                 [](VkPhysicalDevice, const char*, std::uint32_t* count, VkExtensionProperties*) {
                     return *count = 0, VK_SUCCESS;
                 });
    expect_workload_passes();
    EXPECT_THAT(gpu().features().extensions, testing::IsEmpty());
}

} // namespace
} // namespace weft::test
