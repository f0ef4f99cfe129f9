#include "device/vulkan.hpp"

#include "base/fail.hpp"

namespace weft::detail {

#define WEFT_LOAD(name) vk##name = reinterpret_cast<PFN_vk##name>(find("vk" #name));

Vulkan::Vulkan(PFN_vkGetInstanceProcAddr loader)
    : vkGetInstanceProcAddr(loader ? loader : ::vkGetInstanceProcAddr) {
    const auto find = [this](const char* name) { return vkGetInstanceProcAddr(VK_NULL_HANDLE, name); };
    WEFT_GLOBAL_FUNCTIONS(WEFT_LOAD)
}

void Vulkan::load(VkInstance loaded) {
    instance = loaded;
    const auto find = [this](const char* name) { return vkGetInstanceProcAddr(instance, name); };
    WEFT_INSTANCE_FUNCTIONS(WEFT_LOAD)
}

void Vulkan::load(VkDevice loaded) {
    device = loaded;
    const auto find = [this](const char* name) { return vkGetDeviceProcAddr(device, name); };
    WEFT_DEVICE_FUNCTIONS(WEFT_LOAD)
}

Error vulkan_error(VkResult result, std::string_view action, std::string_view name) {
    const auto because = [&](ErrorCode code, std::string_view reason) {
        if (name.empty()) return fail(code, "cannot {}: {}", action, reason).error();
        return fail(code, "cannot {} '{}': {}", action, name, reason).error();
    };
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return because(ErrorCode::out_of_memory, "out of host memory");
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return because(ErrorCode::out_of_memory, "out of device memory");
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTATION:
    case VK_ERROR_TOO_MANY_OBJECTS: return because(ErrorCode::out_of_memory, "the driver has no room for it");
    case VK_ERROR_DEVICE_LOST: return because(ErrorCode::device_lost, "the device was lost");
    case VK_ERROR_SURFACE_LOST_KHR: return because(ErrorCode::surface_lost, "the surface was lost");
    case VK_ERROR_INCOMPATIBLE_DRIVER: return because(ErrorCode::no_device, "no Vulkan driver was found");
    case VK_ERROR_LAYER_NOT_PRESENT: return because(ErrorCode::missing_feature, "a layer is not installed");
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return because(ErrorCode::missing_feature, "an extension is missing");
    case VK_ERROR_FEATURE_NOT_PRESENT: return because(ErrorCode::missing_feature, "a feature is missing");
    default: return because(ErrorCode::vulkan_failure, std::format("VkResult {}", static_cast<int>(result)));
    }
}

} // namespace weft::detail
