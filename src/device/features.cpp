#include "device/features.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace weft {
namespace {

/// Calls `visit(structure, type, extension)`; the extension is empty for a core structure.
template <class Visit>
void for_each_structure(Features& f, const Visit& visit) {
#define WEFT_TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
    visit(f.vulkan11, WEFT_TYPE(VULKAN_1_1_FEATURES), "");
    visit(f.vulkan12, WEFT_TYPE(VULKAN_1_2_FEATURES), "");
    visit(f.vulkan13, WEFT_TYPE(VULKAN_1_3_FEATURES), "");
    visit(f.dynamic_state3, WEFT_TYPE(EXTENDED_DYNAMIC_STATE_3_FEATURES_EXT),
          "VK_EXT_extended_dynamic_state3");
    visit(f.mesh_shader, WEFT_TYPE(MESH_SHADER_FEATURES_EXT), "VK_EXT_mesh_shader");
    visit(f.acceleration_structure, WEFT_TYPE(ACCELERATION_STRUCTURE_FEATURES_KHR),
          "VK_KHR_acceleration_structure");
    visit(f.ray_tracing, WEFT_TYPE(RAY_TRACING_PIPELINE_FEATURES_KHR), "VK_KHR_ray_tracing_pipeline");
    visit(f.ray_query, WEFT_TYPE(RAY_QUERY_FEATURES_KHR), "VK_KHR_ray_query");
    visit(f.swapchain_maintenance, WEFT_TYPE(SWAPCHAIN_MAINTENANCE_1_FEATURES_EXT),
          "VK_EXT_swapchain_maintenance1");
    visit(f.fault, WEFT_TYPE(FAULT_FEATURES_EXT), "VK_EXT_device_fault");
#undef WEFT_TYPE
}

/// Calls `visit(bit, name)`.
template <class SomeFeatures, class Visit>
void for_each_required(SomeFeatures& f, const Visit& visit) {
#define WEFT_NEED(structure, name) visit(f.structure.name, #name)
    WEFT_NEED(vulkan12, bufferDeviceAddress);
    WEFT_NEED(vulkan12, scalarBlockLayout);
    WEFT_NEED(vulkan12, timelineSemaphore);
    WEFT_NEED(vulkan12, hostQueryReset);
    WEFT_NEED(vulkan12, runtimeDescriptorArray);
    WEFT_NEED(vulkan12, descriptorBindingPartiallyBound);
    WEFT_NEED(vulkan12, descriptorBindingUpdateUnusedWhilePending);
    WEFT_NEED(vulkan12, descriptorBindingSampledImageUpdateAfterBind);
    WEFT_NEED(vulkan12, descriptorBindingStorageImageUpdateAfterBind);
    WEFT_NEED(vulkan12, shaderSampledImageArrayNonUniformIndexing);
    WEFT_NEED(vulkan12, shaderStorageImageArrayNonUniformIndexing);
    WEFT_NEED(vulkan13, dynamicRendering);
    WEFT_NEED(vulkan13, synchronization2);
    WEFT_NEED(vulkan13, maintenance4);
    WEFT_NEED(vulkan13, shaderDemoteToHelperInvocation);
#undef WEFT_NEED
}

/// Whatever shaders can use stays on. These go because they slow the device or need more extensions.
void drop_unwanted(Features& f) {
    f.core.robustBufferAccess = VK_FALSE;
    f.vulkan11.protectedMemory = VK_FALSE;
    f.vulkan12.bufferDeviceAddressCaptureReplay = VK_FALSE;
    f.vulkan12.bufferDeviceAddressMultiDevice = VK_FALSE;
    f.vulkan13.robustImageAccess = VK_FALSE;
    f.mesh_shader.primitiveFragmentShadingRateMeshShader = VK_FALSE;
    f.acceleration_structure = {.accelerationStructure = f.acceleration_structure.accelerationStructure};
    f.ray_tracing = {.rayTracingPipeline = f.ray_tracing.rayTracingPipeline};
    f.fault.deviceFaultVendorBinary = VK_FALSE;
    const VkPhysicalDeviceExtendedDynamicState3FeaturesEXT& all = f.dynamic_state3;
    f.dynamic_state3 = {
        .extendedDynamicState3DepthClampEnable = all.extendedDynamicState3DepthClampEnable,
        .extendedDynamicState3PolygonMode = all.extendedDynamicState3PolygonMode,
        .extendedDynamicState3SampleMask = all.extendedDynamicState3SampleMask,
        .extendedDynamicState3AlphaToCoverageEnable = all.extendedDynamicState3AlphaToCoverageEnable,
        .extendedDynamicState3ColorBlendEnable = all.extendedDynamicState3ColorBlendEnable,
        .extendedDynamicState3ColorBlendEquation = all.extendedDynamicState3ColorBlendEquation,
        .extendedDynamicState3ColorWriteMask = all.extendedDynamicState3ColorWriteMask,
    };
}

} // namespace

void* Features::chain(void* next) {
    for_each_structure(*this, [&](auto& structure, VkStructureType type, std::string_view extension) {
        if (!extension.empty() && !has_extension(extension)) return;
        structure.sType = type;
        structure.pNext = std::exchange(next, &structure);
    });
    return next;
}

bool Features::has_extension(std::string_view name) const {
    return std::ranges::contains(extensions, name);
}

void Features::remove_extension(std::string_view name) {
    std::erase(extensions, name);
    for_each_structure(*this, [&](auto& structure, VkStructureType, std::string_view extension) {
        if (extension == name) structure = {};
    });
}

Features required_features() {
    Features features;
    for_each_required(features, [](VkBool32& bit, std::string_view) { bit = VK_TRUE; });
    return features;
}

Result<Features> usable_features(VkInstance instance, VkPhysicalDevice physical_device,
                                 PFN_vkGetInstanceProcAddr loader) {
    detail::Vulkan vk(loader);
    vk.load(instance);
    // An instance hands out the functions of those extensions only that it has enabled.
    const detail::SurfaceSupport surfaces{.surface = vk.vkGetPhysicalDeviceSurfaceSupportKHR != nullptr};
    WEFT_SET(Features features, detail::query_features(vk, physical_device, surfaces));
    if (const std::string missing = detail::missing_features(features); !missing.empty())
        return fail(ErrorCode::missing_feature, "the device lacks {}", missing);
    return features;
}

namespace detail {

Result<Features> query_features(const Vulkan& vk, VkPhysicalDevice adapter, SurfaceSupport surfaces) {
    WEFT_SET(const auto available,
             enumerate<VkExtensionProperties>("list extensions", vk.vkEnumerateDeviceExtensionProperties,
                                              adapter, nullptr));
    Features features;
    const auto want = [&](const char* name) {
        if (std::ranges::contains(available, std::string_view(name), &VkExtensionProperties::extensionName))
            features.extensions.push_back(name);
    };
    for_each_structure(features, [&](auto&, VkStructureType, const char* extension) { want(extension); });
    want("VK_KHR_deferred_host_operations"); // Acceleration structures depend on it.
    if (surfaces.surface) want("VK_KHR_swapchain");
    if (!surfaces.maintenance) features.remove_extension("VK_EXT_swapchain_maintenance1");

    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, features.chain()};
    vk.vkGetPhysicalDeviceFeatures2(adapter, &all);
    features.core = all.features;
    drop_unwanted(features);
    return features;
}

std::string missing_features(const Features& features) {
    std::string names;
    for_each_required(features, [&](VkBool32 bit, std::string_view name) {
        if (!bit) names.append(names.empty() ? "" : ", ").append(name);
    });
    return names;
}

} // namespace detail
} // namespace weft
