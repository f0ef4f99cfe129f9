#include "device/context.hpp"

#include "base/fail.hpp"
#include "device/adapter.hpp"

#include <algorithm>
#include <cstdlib>

namespace weft::detail {

Result<std::unique_ptr<Context>> Context::create(const DeviceOptions& options) {
    auto context = std::make_unique<Context>(options);
    WEFT_SET(context->instance_, Instance::create(context->vk, options, context->host()));
    WEFT_TRY(context->create_device(options));
    WEFT_TRY(context->finish(options));
    return context;
}

Result<std::unique_ptr<Context>> Context::adopt(const ExternalDevice& device, const DeviceOptions& options) {
    if (!device.instance || !device.physical_device || !device.device || !device.queues[0].queue)
        return fail(ErrorCode::invalid_argument,
                    "adopting needs an instance, a physical device, a device and a graphics queue");
    if (const std::string missing = missing_features(device.features); !missing.empty())
        return fail(ErrorCode::missing_feature, "the adopted device must enable {}", missing);
    auto context = std::make_unique<Context>(options);
    context->handles_ = device;
    context->vk.load(device.instance);
    context->vk.load(device.device);
    WEFT_TRY(context->finish(options));
    return context;
}

Context::Context(const DeviceOptions& options)
    : vk(options.loader), host_(options.host), check_seed_(options.check_seed) {
    const char* wanted = std::getenv("WEFT_CHECK");
    if (!check_seed_ && wanted != nullptr && *wanted != '\0' && std::string_view(wanted) != "0")
        check_seed_ = std::strtoull(wanted, nullptr, 10);
}

Context::~Context() {
    allocator_.reset();
    queues_ = {};
    if (instance_ && vk.device != VK_NULL_HANDLE) vk.vkDestroyDevice(vk.device, nullptr);
}

Result<> Context::create_device(const DeviceOptions& options) {
    const char* from_environment = std::getenv("WEFT_DEVICE");
    const std::string_view wanted =
        options.adapter.empty() && from_environment ? from_environment : options.adapter.c_str();
    WEFT_SET(Adapter adapter, choose_adapter(vk, instance_->surfaces, wanted));
    host().adjust(adapter.features);
    if (const std::string missing = missing_features(adapter.features); !missing.empty())
        return fail(ErrorCode::missing_feature, "Weft cannot do without {}", missing);

    constexpr float priority = 1;
    std::vector<VkDeviceQueueCreateInfo> queues;
    for (const std::optional<std::uint32_t> family : adapter.families)
        if (family)
            queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                              .queueFamilyIndex = *family,
                              .queueCount = 1,
                              .pQueuePriorities = &priority});
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = adapter.features.chain(),
                                  .queueCreateInfoCount = count_of(queues),
                                  .pQueueCreateInfos = queues.data(),
                                  .enabledExtensionCount = count_of(adapter.features.extensions),
                                  .ppEnabledExtensionNames = adapter.features.extensions.data(),
                                  .pEnabledFeatures = &adapter.features.core};
    VkDevice device = VK_NULL_HANDLE;
    WEFT_TRY(check(vk.vkCreateDevice(adapter.handle, &info, nullptr, &device), "create the device"));
    vk.load(device);

    handles_ = {vk.instance, adapter.handle, device, std::move(adapter.features)};
    handles_.debug_utils = instance_->debug_utils;
    for (std::size_t index = 0; index < queue_count; ++index)
        if (const std::optional<std::uint32_t> family = adapter.families[index]) {
            handles_.queues[index].family = *family;
            vk.vkGetDeviceQueue(device, *family, 0, &handles_.queues[index].queue);
        }
    return {};
}

Result<> Context::finish(const DeviceOptions& options) {
    query_properties();
    if (!options.async_queues || check_seed_) handles_.queues = {handles_.queues[0]};

    constexpr std::array names{"graphics queue", "compute queue", "transfer queue"};
    const auto all_families = queue_families(vk, handles_.physical_device);
    std::array<std::shared_ptr<std::mutex>, queue_count> mutexes;
    for (std::size_t index = 0; index < queue_count; ++index) {
        const ExternalQueue handle = handles_.queues[index];
        if (handle.queue == VK_NULL_HANDLE) continue;
        if (handle.family >= all_families.size())
            return fail(ErrorCode::invalid_argument, "the {} has family {}, which does not exist",
                        names[index], handle.family);
        if (!std::ranges::contains(families_, handle.family)) families_.push_back(handle.family);

        const auto first = std::ranges::find(handles_.queues, handle.queue, &ExternalQueue::queue);
        auto& mutex = mutexes[first - handles_.queues.begin()];
        if (!mutex) mutex = std::make_shared<std::mutex>();
        WEFT_SET(auto timeline, TimelineState::create(*this, names[index], TimelineState::Signaller::queue));
        queues_[index] = std::make_unique<DeviceQueue>(handle, all_families[handle.family].timestampValidBits,
                                                       mutex, std::move(timeline));
    }
    WEFT_SET(allocator_, Allocator::create(vk, handles_));
    handles_.allocator = allocator_->handle();
    return {};
}

void Context::query_properties() {
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    const auto add = [&](auto& structure, VkStructureType type, VkBool32 enabled = VK_TRUE) {
        if (!enabled) return;
        structure.sType = type;
        structure.pNext = std::exchange(all.pNext, &structure);
    };
    add(properties_.vulkan11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    add(properties_.vulkan12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
    add(properties_.mesh_shader, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_PROPERTIES_EXT,
        features().mesh_shader.meshShader);
    add(properties_.acceleration_structure,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR,
        features().acceleration_structure.accelerationStructure);
    add(properties_.ray_tracing, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR,
        features().ray_tracing.rayTracingPipeline);
    vk.vkGetPhysicalDeviceProperties2(handles_.physical_device, &all);
    properties_.core = all.properties;

    for (int format = 0; format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK; ++format) {
        VkFormatProperties3 wide{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
        VkFormatProperties2 answer{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &wide};
        vk.vkGetPhysicalDeviceFormatProperties2(handles_.physical_device, static_cast<VkFormat>(format),
                                                &answer);
        format_features_.push_back(wide.optimalTilingFeatures);
    }
}

VkFormatFeatureFlags2 Context::format_features(Format format) const {
    const auto index = static_cast<std::size_t>(format);
    return index < format_features_.size() ? format_features_[index] : 0;
}

Moment Context::submitted() const {
    Moment moment{};
    for (std::size_t index = 0; index < queue_count; ++index)
        if (queues_[index]) moment[index] = queues_[index]->submitted();
    return moment;
}

Moment Context::finished() const {
    Moment moment{};
    for (std::size_t index = 0; index < queue_count; ++index)
        if (queues_[index]) moment[index] = queues_[index]->timeline().reached();
    return moment;
}

Result<> Context::wait(const Moment& moment) const {
    for (std::size_t index = 0; index < queue_count; ++index)
        if (queues_[index]) WEFT_TRY(queues_[index]->timeline().wait(moment[index]));
    return {};
}

VkResult Context::watch(VkResult result) const {
    if (result == VK_ERROR_DEVICE_LOST) lost_ = true;
    return lost_ ? VK_ERROR_DEVICE_LOST : result;
}

std::string Context::fault_report() const {
    VkDeviceFaultCountsEXT counts{VK_STRUCTURE_TYPE_DEVICE_FAULT_COUNTS_EXT};
    if (!features().fault.deviceFault ||
        vk.vkGetDeviceFaultInfoEXT(vk.device, &counts, nullptr) != VK_SUCCESS)
        return {};
    std::vector<VkDeviceFaultAddressInfoEXT> addresses(counts.addressInfoCount);
    std::vector<VkDeviceFaultVendorInfoEXT> causes(counts.vendorInfoCount);
    counts.vendorBinarySize = 0;
    VkDeviceFaultInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_EXT,
                              .pAddressInfos = addresses.data(),
                              .pVendorInfos = causes.data()};
    if (vk.vkGetDeviceFaultInfoEXT(vk.device, &counts, &info) < VK_SUCCESS) return {};

    constexpr std::array kinds{"", "invalid read", "invalid write", "invalid execution"};
    std::string report = info.description;
    for (const VkDeviceFaultAddressInfoEXT& address : addresses)
        if (address.addressType > 0 && address.addressType < kinds.size())
            report += std::format(", {} at {:#x}", kinds[address.addressType], address.reportedAddress);
    for (const VkDeviceFaultVendorInfoEXT& cause : causes)
        report += std::format(", {}", std::string_view(cause.description));
    return report;
}

void Context::name_object(VkObjectType type, std::uint64_t handle, std::string_view name) const {
    const std::string terminated(name);
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = handle,
                                             .pObjectName = terminated.c_str()};
    vk.vkSetDebugUtilsObjectNameEXT(vk.device, &info); // A name that fails to stick harms nothing.
}

} // namespace weft::detail
