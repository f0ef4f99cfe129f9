#include "device/instance.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cstdio>

namespace weft {

void Host::validation_message(std::string_view text) {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(text.size()), text.data());
}

namespace detail {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr VkBool32 on = VK_TRUE;

constexpr VkLayerSettingEXT enable(const char* setting) {
    return {validation_layer, setting, VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on};
}

constexpr std::array validation_settings{
    enable("validate_sync"),
    enable("syncval_submit_time_validation"),
    enable("syncval_shader_accesses_heuristic"),

};

VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT,
                                               VkDebugUtilsMessageTypeFlagsEXT,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* host) {
    static_cast<Host*>(host)->validation_message(data->pMessage);
    return VK_FALSE;
}

/// Every kind of surface is on, so that any window system works without being named beforehand.
bool is_wanted(std::string_view extension) {
    return extension.ends_with("_surface") || extension == "VK_EXT_debug_utils" ||
           extension == "VK_KHR_get_surface_capabilities2" || extension == "VK_EXT_surface_maintenance1" ||
           extension == "VK_EXT_swapchain_colorspace";
}

Result<> require_validation_layer(const Vulkan& vk) {
    WEFT_SET(const auto layers,
             enumerate<VkLayerProperties>("list layers", vk.vkEnumerateInstanceLayerProperties));
    if (std::ranges::contains(layers, std::string_view(validation_layer), &VkLayerProperties::layerName))
        return {};
    return fail(ErrorCode::missing_feature, "validation needs the layer {}, which is not installed",
                validation_layer);
}

} // namespace

Result<std::unique_ptr<Instance>> Instance::create(Vulkan& vk, const DeviceOptions& options, Host& host) {
    WEFT_SET(const auto available,
             enumerate<VkExtensionProperties>("list extensions", vk.vkEnumerateInstanceExtensionProperties,
                                              nullptr));
    std::vector<const char*> extensions = options.instance_extensions;
    const auto has = [&](std::string_view name) { return std::ranges::contains(extensions, name); };
    for (const VkExtensionProperties& extension : available)
        if (is_wanted(extension.extensionName) && !has(extension.extensionName))
            extensions.push_back(extension.extensionName);

    const VkLayerSettingsCreateInfoEXT settings{.sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                .settingCount = count_of(validation_settings),
                                                .pSettings = validation_settings.data()};
    if (options.validation) {
        WEFT_TRY(require_validation_layer(vk));
        extensions.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
    }
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Weft", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = options.validation ? &settings : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = options.validation ? 1U : 0U,
                                    .ppEnabledLayerNames = &validation_layer,
                                    .enabledExtensionCount = count_of(extensions),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance handle = VK_NULL_HANDLE;
    WEFT_TRY(check(vk.vkCreateInstance(&info, nullptr, &handle), "start Vulkan"));
    vk.load(handle);

    auto instance = std::make_unique<Instance>(vk);
    instance->surfaces = {has("VK_KHR_surface"), has("VK_EXT_surface_maintenance1")};
    instance->debug_utils = has("VK_EXT_debug_utils");
    if (options.validation && instance->debug_utils) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = forward_message,
            .pUserData = &host};
        WEFT_TRY(check(vk.vkCreateDebugUtilsMessengerEXT(handle, &messenger, nullptr, &instance->messenger_),
                       "listen to the validation layer"));
    }
    return instance;
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) vk_.vkDestroyDebugUtilsMessengerEXT(vk_.instance, messenger_, nullptr);
    vk_.vkDestroyInstance(vk_.instance, nullptr);
}

} // namespace detail
} // namespace weft
