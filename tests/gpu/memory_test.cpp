// Choosing a device, and placing resources by hand.
#include "gpu/watched.hpp"

namespace weft::test {
namespace {

using Adapters = Watched;

TEST_F(Adapters, AnOverrideChoosesByNameAndARefusalListsThemAll) {
    const std::string name(gpu().name());
    options.device.adapter = name.substr(1, 5);
    std::ranges::transform(options.device.adapter, options.device.adapter.begin(),
                           [](unsigned char c) { return std::toupper(c); });
    EXPECT_EQ(make_gpu().name(), name);
    options.device.adapter = "no such card";
    EXPECT_TRUE(fails(Gpu::create(options), ErrorCode::no_device, {name, "no such card"}));
}

TEST_F(Adapters, ARefusalSaysWhatEachLacks) {
    WEFT_REPLACE(
        vkGetPhysicalDeviceFeatures2, [](VkPhysicalDevice adapter, VkPhysicalDeviceFeatures2* features) {
            WEFT_REAL(vkGetPhysicalDeviceFeatures2)(adapter, features);
            for (auto* next = static_cast<VkBaseOutStructure*>(features->pNext); next; next = next->pNext)
                if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
                    reinterpret_cast<VkPhysicalDeviceVulkan12Features*>(next)->scalarBlockLayout = VK_FALSE;
        });
    EXPECT_TRUE(fails(Gpu::create(options), ErrorCode::no_device, {"' lacks scalarBlockLayout"}));
}

TEST_F(Adapters, ADiscreteOneComesFirst) {
    // One adapter is listed three times, and describes itself differently each time it is asked.
    static std::size_t asked = 0;
    asked = 0;
    WEFT_REPLACE(vkEnumeratePhysicalDevices,
                 [](VkInstance instance, std::uint32_t* count, VkPhysicalDevice* adapters) {
                     std::uint32_t one = 1;
                     if (adapters) {
                         WEFT_REAL(vkEnumeratePhysicalDevices)(instance, &one, adapters);
                         std::fill_n(adapters, 3, adapters[0]);
                     }
                     *count = 3;
                     return VK_SUCCESS;
                 });
    WEFT_REPLACE(
        vkGetPhysicalDeviceProperties2, [](VkPhysicalDevice adapter, VkPhysicalDeviceProperties2* all) {
            constexpr std::array types{VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                       VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_CPU};
            WEFT_REAL(vkGetPhysicalDeviceProperties2)(adapter, all);
            all->properties.deviceType = types[asked++ % 3];
        });
    WEFT_REPLACE(vkGetPhysicalDeviceFeatures2,
                 [](VkPhysicalDevice adapter, VkPhysicalDeviceFeatures2* features) {
                     WEFT_REAL(vkGetPhysicalDeviceFeatures2)(adapter, features);
                     features->features.samplerAnisotropy = asked == 2; // The mark of the discrete one.
                 });
    EXPECT_TRUE(must(Gpu::create(options)).features().core.samplerAnisotropy);
}

class Placing : public Watched {
protected:
    static constexpr ImageInfo info{Format::r32f, {64, 64}};

    /// For an image at 0, and a buffer of 256 bytes at `buffer_offset`.
    MemoryRequirements needs_of_both() {
        MemoryRequirements needs = must(gpu().requirements(info));
        const MemoryRequirements buffer = must(gpu().requirements(Bytes{256}));
        buffer_offset = align_up(needs.size, 128_KiB);
        return {buffer_offset + buffer.size, std::max(needs.alignment, buffer.alignment),
                needs.type_bits & buffer.type_bits};
    }
    Result<GroupResources> place(const Allocation& memory, Bytes offset) {
        return gpu().create_group(memory, {{{"image", info}}, {{"buffer", {offset, Bytes{256}}}}});
    }
    void expect_both_work(const GroupResources& group) {
        Frame f = gpu().begin_frame();
        const ImageRef image = f.import(group.images[0]);
        const auto buffer = f.import(group.buffers[0].as<uint>());
        f.clear(image, {.color = {2}});
        f.fill(buffer, 3);
        const auto words = f.read_back(buffer);
        EXPECT_THAT(result_of<float>(f, image), Each(2));
        EXPECT_THAT(must(words.get()), Each(3));
    }

    Bytes buffer_offset;
};

TEST_F(Placing, AGroupSharesAnAllocationAndKeepsItAlive) {
    const MemoryRequirements needs = needs_of_both();
    const GroupResources group = must(place(must(gpu().allocate("both", needs)), buffer_offset));
    must(gpu().wait_idle());
    expect_both_work(group);
}

TEST_F(Placing, AFailedGroupLeaksNoHandle) {
    const Allocation memory = must(gpu().allocate("both", needs_of_both()));
    const std::int64_t before = live_objects();
    EXPECT_TRUE(
        fails(place(memory, buffer_offset + 1_MiB), ErrorCode::incompatible_memory, {"'buffer'", "needs"}));
    EXPECT_TRUE(fails(place(memory, buffer_offset - Bytes{4}), ErrorCode::incompatible_memory,
                      {"'buffer'", "aligned"}));
    const Allocation wrong_type = gpu().adopt_memory({.range = {{}, 16_MiB}, .type_index = 31});
    EXPECT_TRUE(
        fails(place(wrong_type, buffer_offset), ErrorCode::incompatible_memory, {"'image'", "type 31"}));
    EXPECT_EQ(live_objects(), before);
}

TEST_F(Placing, ExternalMemoryIsUsedButNotFreed) {
    const MemoryRequirements needs = needs_of_both();
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const auto type = static_cast<std::uint32_t>(std::countr_zero(needs.type_bits));
    const VkMemoryAllocateInfo request{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                       (1_MiB + needs.size).count, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    ASSERT_EQ(vkAllocateMemory(gpu().vulkan().device, &request, nullptr, &memory), VK_SUCCESS);
    expect_both_work(must(place(gpu().adopt_memory({memory, {1_MiB, needs.size}, type}), buffer_offset)));
    must(gpu().wait_idle());
    vkFreeMemory(gpu().vulkan().device, memory, nullptr); // The layer would object to a second free.
}

} // namespace
} // namespace weft::test
