// How Weft gets its Vulkan device: by making one, or by adopting the application's.
#pragma once

#include <weft/error.hpp>
#include <weft/units.hpp>

#include <vulkan/vulkan_core.h>

#include <array>
#include <optional>
#include <vector>

VK_DEFINE_HANDLE(VmaAllocator)

namespace weft {

/// Vulkan's own feature structures, for those that Weft knows, and the device extensions behind them.
struct Features {
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan11Features vulkan11{};
    VkPhysicalDeviceVulkan12Features vulkan12{};
    VkPhysicalDeviceVulkan13Features vulkan13{};
    VkPhysicalDeviceExtendedDynamicState3FeaturesEXT dynamic_state3{};
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh_shader{};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR acceleration_structure{};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR ray_tracing{};
    VkPhysicalDeviceRayQueryFeaturesKHR ray_query{};
    VkPhysicalDeviceSwapchainMaintenance1FeaturesEXT swapchain_maintenance{};
    VkPhysicalDeviceFaultFeaturesEXT fault{};
    std::vector<const char*> extensions{};

    /// Chains the structures whose extensions are listed, ahead of `next`, for `VkDeviceCreateInfo::pNext`.
    /// `core` goes in `pEnabledFeatures`. The chain is valid until this object moves.
    [[nodiscard]] void* chain(void* next = nullptr);
    [[nodiscard]] bool has_extension(std::string_view name) const;
    /// Removes an extension, and turns off the features that it brings.
    void remove_extension(std::string_view name);
};

/// The least that an adopted Vulkan 1.3 device must have enabled.
[[nodiscard]] Features required_features();

/// Everything that Weft can make use of and `physical_device` has; `missing_feature` if that is too little.
[[nodiscard]] Result<Features> usable_features(VkInstance instance, VkPhysicalDevice physical_device,
                                               PFN_vkGetInstanceProcAddr loader = nullptr);

/// A null queue is one that the application does not lend.
struct ExternalQueue {
    VkQueue queue = VK_NULL_HANDLE;
    std::uint32_t family = 0;
};

/// The application's own objects. They outlive everything of Weft's, which never destroys them.
struct ExternalDevice {
    VkInstance instance = VK_NULL_HANDLE; ///< Of API version 1.3 or later.
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    Features features{}; ///< As enabled.
    /// By `Queue`. The graphics queue must also do compute; the others are optional, and may repeat it.
    std::array<ExternalQueue, queue_count> queues{};
    /// Optional. Made with `VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT`, and internally synchronised.
    VmaAllocator allocator = VK_NULL_HANDLE;
    bool debug_utils = false; ///< The instance has `VK_EXT_debug_utils`.
};

/// The application's side of things. Every function may be called from any thread that calls Weft.
class Host {
public:
    virtual ~Host() = default;

    /// Around each use of a queue, for an application that uses it too.
    virtual void lock(VkQueue /*queue*/) {}
    virtual void unlock(VkQueue /*queue*/) {}
    /// A warning or an error from the validation layer. The default prints it on standard error.
    virtual void validation_message(std::string_view text);
    /// May turn features off, or add extensions, before Weft creates its device.
    virtual void adjust(Features& /*features*/) {}
};

/// Read once, at the start. An adopted device ignores `adapter`, `validation` and `instance_extensions`.
struct DeviceOptions {
    /// Part of the adapter's name, in any letter case. If empty, the environment variable `WEFT_DEVICE`;
    /// failing that, the best adapter: discrete, then integrated, then the rest.
    std::string adapter{};
    /// Turns on the Khronos validation layer, with its synchronisation checks.
    bool validation = false;
    /// Checked mode, with the seed of its random order of passes; see docs/debugging.md. If unset, the
    /// environment variable `WEFT_CHECK` gives the seed, unless it is absent, empty or 0.
    std::optional<std::uint64_t> check_seed{};
    /// Off, every pass runs on the graphics queue.
    bool async_queues = true;
    /// Beyond those for surfaces and debugging, which are on wherever they exist.
    std::vector<const char*> instance_extensions{};
    /// Loaded now if it is sound and from this driver; written by `save_pipeline_cache` and at the end.
    std::string pipeline_cache_path{};
    /// The heap's capacity, in views; lowered to what the device can do.
    std::uint32_t sampled_slots = 1U << 17;
    std::uint32_t storage_slots = 1U << 14;
    /// Optional. Outlives everything of Weft's.
    Host* host = nullptr;
    /// Where every Vulkan function comes from; by default, the loader that Weft is linked to.
    PFN_vkGetInstanceProcAddr loader = nullptr;
};

} // namespace weft
