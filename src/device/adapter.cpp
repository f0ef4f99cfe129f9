#include "device/adapter.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cctype>

namespace weft::detail {
namespace {

int preference(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 2;
    default: return 1;
    }
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return std::ranges::contains_subrange(text, part, {}, lower, lower);
}

/// The first family whose abilities are exactly `abilities`, since only that runs beside the others.
std::optional<std::uint32_t> find_family(const std::vector<VkQueueFamilyProperties>& families,
                                         VkQueueFlags abilities) {
    constexpr VkQueueFlags ranks = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        const VkQueueFlags flags = families[index].queueFlags;
        const VkExtent3D grain = families[index].minImageTransferGranularity;
        const bool copies_any_box = grain.width == 1 && grain.height == 1 && grain.depth == 1;
        if ((flags & (ranks | abilities)) == abilities && copies_any_box) return index;
    }
    return std::nullopt;
}

/// A `no_device` error holds only what the adapter lacks.
Result<Adapter> examine(const Vulkan& vk, VkPhysicalDevice handle, std::uint32_t version,
                        SurfaceSupport surfaces) {
    if (version < VK_API_VERSION_1_3)
        return fail(ErrorCode::no_device, "lacks Vulkan 1.3 (it has {}.{})", VK_API_VERSION_MAJOR(version),
                    VK_API_VERSION_MINOR(version));
    Adapter adapter{handle};
    WEFT_SET(adapter.features, query_features(vk, handle, surfaces));
    if (const std::string missing = missing_features(adapter.features); !missing.empty())
        return fail(ErrorCode::no_device, "lacks {}", missing);

    const auto families = queue_families(vk, handle);
    adapter.families = {find_family(families, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT),
                        find_family(families, VK_QUEUE_COMPUTE_BIT),
                        find_family(families, VK_QUEUE_TRANSFER_BIT)};
    if (!adapter.families[0]) return fail(ErrorCode::no_device, "lacks a queue for graphics and compute");
    return adapter;
}

} // namespace

std::vector<VkQueueFamilyProperties> queue_families(const Vulkan& vk, VkPhysicalDevice adapter) {
    std::uint32_t count = 0;
    vk.vkGetPhysicalDeviceQueueFamilyProperties(adapter, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vk.vkGetPhysicalDeviceQueueFamilyProperties(adapter, &count, families.data());
    return families;
}

Result<Adapter> choose_adapter(const Vulkan& vk, SurfaceSupport surfaces, std::string_view wanted) {
    WEFT_SET(const auto handles,
             enumerate<VkPhysicalDevice>("list devices", vk.vkEnumeratePhysicalDevices, vk.instance));
    Adapter best;
    int best_preference = 0;
    std::string refusals;
    for (VkPhysicalDevice handle : handles) {
        VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
        vk.vkGetPhysicalDeviceProperties2(handle, &all);
        const VkPhysicalDeviceProperties& properties = all.properties;
        const std::string_view name = properties.deviceName;

        Result<Adapter> adapter = contains_ignoring_case(name, wanted)
                                      ? examine(vk, handle, properties.apiVersion, surfaces)
                                      : fail(ErrorCode::no_device, "does not match '{}'", wanted);
        if (!adapter) {
            if (adapter.error().code != ErrorCode::no_device) return adapter;
            refusals += std::format("{}'{}' {}", refusals.empty() ? "" : "; ", name, adapter.error().message);
        } else if (preference(properties.deviceType) > best_preference) {
            best = *std::move(adapter);
            best_preference = preference(properties.deviceType);
        }
    }
    if (best.handle != VK_NULL_HANDLE) return best;
    return fail(ErrorCode::no_device, "no suitable Vulkan device: {}",
                handles.empty() ? "there is none" : refusals);
}

} // namespace weft::detail
