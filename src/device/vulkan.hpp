// The table through which every Vulkan call goes, and ownership of what those calls make.
#pragma once

#include <weft/error.hpp>

#include <vulkan/vulkan_core.h>

#include <utility>
#include <vector>

// clang-format off
#define WEFT_GLOBAL_FUNCTIONS(F) \
    F(CreateInstance) F(EnumerateInstanceExtensionProperties) F(EnumerateInstanceLayerProperties)

#define WEFT_INSTANCE_FUNCTIONS(F) \
    F(DestroyInstance) F(EnumeratePhysicalDevices) F(EnumerateDeviceExtensionProperties) \
    F(GetPhysicalDeviceProperties2) F(GetPhysicalDeviceFeatures2) F(GetPhysicalDeviceQueueFamilyProperties) \
    F(GetPhysicalDeviceFormatProperties2) F(GetPhysicalDeviceImageFormatProperties) \
    F(CreateDevice) F(GetDeviceProcAddr) \
    F(CreateDebugUtilsMessengerEXT) F(DestroyDebugUtilsMessengerEXT) F(SetDebugUtilsObjectNameEXT) \
    F(CmdBeginDebugUtilsLabelEXT) F(CmdEndDebugUtilsLabelEXT) \
    F(GetPhysicalDeviceSurfaceSupportKHR) F(GetPhysicalDeviceSurfaceCapabilitiesKHR) \
    F(GetPhysicalDeviceSurfaceFormatsKHR) F(GetPhysicalDeviceSurfacePresentModesKHR) F(DestroySurfaceKHR)

#define WEFT_DEVICE_FUNCTIONS(F) \
    F(DestroyDevice) F(GetDeviceQueue) F(QueueSubmit2) F(QueueWaitIdle) F(GetDeviceFaultInfoEXT) \
    F(CreateSemaphore) F(DestroySemaphore) F(GetSemaphoreCounterValue) F(WaitSemaphores) F(SignalSemaphore) \
    F(CreateFence) F(DestroyFence) F(GetFenceStatus) F(WaitForFences) F(ResetFences) \
    F(CreateCommandPool) F(DestroyCommandPool) F(AllocateCommandBuffers) \
    F(BeginCommandBuffer) F(EndCommandBuffer) F(ResetCommandBuffer) \
    F(CreateBuffer) F(DestroyBuffer) F(BindBufferMemory) F(GetBufferDeviceAddress) \
    F(GetDeviceBufferMemoryRequirements) F(GetDeviceImageMemoryRequirements) \
    F(CreateImage) F(DestroyImage) F(BindImageMemory) F(CreateImageView) F(DestroyImageView) \
    F(CreateSampler) F(DestroySampler) \
    F(CreateDescriptorSetLayout) F(DestroyDescriptorSetLayout) F(CreateDescriptorPool) \
    F(DestroyDescriptorPool) F(AllocateDescriptorSets) F(UpdateDescriptorSets) \
    F(CreatePipelineLayout) F(DestroyPipelineLayout) F(CreateShaderModule) F(DestroyShaderModule) \
    F(CreatePipelineCache) F(DestroyPipelineCache) F(GetPipelineCacheData) \
    F(CreateComputePipelines) F(CreateGraphicsPipelines) F(DestroyPipeline) \
    F(CreateQueryPool) F(DestroyQueryPool) F(ResetQueryPool) F(GetQueryPoolResults) F(CmdWriteTimestamp2) \
    F(CmdPipelineBarrier2) F(CmdBeginRendering) F(CmdEndRendering) \
    F(CmdBindPipeline) F(CmdBindDescriptorSets) F(CmdPushConstants) F(CmdBindIndexBuffer) \
    F(CmdDispatch) F(CmdDispatchIndirect) F(CmdDraw) F(CmdDrawIndexed) \
    F(CmdDrawIndirect) F(CmdDrawIndexedIndirect) F(CmdDrawIndirectCount) F(CmdDrawIndexedIndirectCount) \
    F(CmdDrawMeshTasksEXT) F(CmdDrawMeshTasksIndirectEXT) F(CmdDrawMeshTasksIndirectCountEXT) \
    F(CmdCopyBuffer) F(CmdCopyImage) F(CmdCopyBufferToImage) F(CmdCopyImageToBuffer) F(CmdBlitImage) \
    F(CmdFillBuffer) F(CmdClearColorImage) F(CmdClearDepthStencilImage) \
    F(CmdSetViewport) F(CmdSetScissor) F(CmdSetPrimitiveTopology) F(CmdSetPrimitiveRestartEnable) \
    F(CmdSetCullMode) F(CmdSetFrontFace) F(CmdSetLineWidth) F(CmdSetDepthBiasEnable) F(CmdSetDepthBias) \
    F(CmdSetDepthTestEnable) F(CmdSetDepthWriteEnable) F(CmdSetDepthCompareOp) F(CmdSetBlendConstants) \
    F(CmdSetStencilTestEnable) F(CmdSetStencilOp) F(CmdSetStencilReference) \
    F(CmdSetStencilCompareMask) F(CmdSetStencilWriteMask) \
    F(CmdSetColorBlendEnableEXT) F(CmdSetColorBlendEquationEXT) F(CmdSetColorWriteMaskEXT) \
    F(CmdSetPolygonModeEXT) F(CmdSetSampleMaskEXT) F(CmdSetAlphaToCoverageEnableEXT) \
    F(CmdSetDepthClampEnableEXT) \
    F(CreateAccelerationStructureKHR) F(DestroyAccelerationStructureKHR) \
    F(GetAccelerationStructureBuildSizesKHR) F(GetAccelerationStructureDeviceAddressKHR) \
    F(CmdBuildAccelerationStructuresKHR) F(CreateRayTracingPipelinesKHR) \
    F(GetRayTracingShaderGroupHandlesKHR) F(CmdTraceRaysKHR) \
    F(CreateSwapchainKHR) F(DestroySwapchainKHR) F(GetSwapchainImagesKHR) \
    F(AcquireNextImageKHR) F(QueuePresentKHR)
// clang-format on

namespace weft::detail {

/// A function of an extension that is not enabled is null.
struct Vulkan {
    /// A null `loader` is the one that the library is linked to.
    explicit Vulkan(PFN_vkGetInstanceProcAddr loader);
    void load(VkInstance loaded);
    void load(VkDevice loaded);

    VkInstance instance = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
#define WEFT_MEMBER(name) PFN_vk##name vk##name = nullptr;
    WEFT_GLOBAL_FUNCTIONS(WEFT_MEMBER)
    WEFT_INSTANCE_FUNCTIONS(WEFT_MEMBER)
    WEFT_DEVICE_FUNCTIONS(WEFT_MEMBER)
#undef WEFT_MEMBER
};

[[gnu::cold]] Error vulkan_error(VkResult result, std::string_view action, std::string_view name);

/// `action` and `name` complete "cannot ...".
[[nodiscard]] inline Result<> check(VkResult result, std::string_view action, std::string_view name = {}) {
    if (result >= VK_SUCCESS) return {};
    return std::unexpected(vulkan_error(result, action, name));
}

/// Runs Vulkan's two-call idiom: `function(arguments..., &count, items)`.
template <class T, class Function, class... Arguments>
[[nodiscard]] Result<std::vector<T>> enumerate(std::string_view action, Function function,
                                               Arguments... arguments) {
    std::uint32_t count = 0;
    WEFT_TRY(check(function(arguments..., &count, nullptr), action));
    std::vector<T> items(count);
    WEFT_TRY(check(function(arguments..., &count, items.data()), action));
    items.resize(count);
    return items;
}

/// The size of a container, as Vulkan counts.
[[nodiscard]] constexpr std::uint32_t count_of(const auto& container) {
    return static_cast<std::uint32_t>(std::size(container));
}

/// Owns a child of the device.
template <class Handle, auto Destroy>
class Owned {
public:
    Owned() = default;
    Owned(const Vulkan& vk, Handle handle) : vk_(&vk), handle_(handle) {}
    Owned(Owned&& other) noexcept : vk_(other.vk_), handle_(std::exchange(other.handle_, VK_NULL_HANDLE)) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(vk_, other.vk_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) (vk_->*Destroy)(vk_->device, handle_, nullptr);
    }

    /// Calls `create(device, arguments..., nullptr, &handle)`.
    template <class Create, class... Arguments>
    [[nodiscard]] static Result<Owned> make(const Vulkan& vk, std::string_view action, std::string_view name,
                                            Create create, Arguments... arguments) {
        Handle handle = VK_NULL_HANDLE;
        WEFT_TRY(check(create(vk.device, arguments..., nullptr, &handle), action, name));
        return Owned(vk, handle);
    }

    [[nodiscard]] Handle get() const { return handle_; }

private:
    const Vulkan* vk_ = nullptr;
    Handle handle_ = VK_NULL_HANDLE;
};

using OwnedSemaphore = Owned<VkSemaphore, &Vulkan::vkDestroySemaphore>;
using OwnedPipeline = Owned<VkPipeline, &Vulkan::vkDestroyPipeline>;

} // namespace weft::detail
