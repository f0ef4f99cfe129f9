// Choosing a physical device and its queue families.
#pragma once

#include "device/features.hpp"

#include <optional>

namespace weft::detail {

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    Features features;
    std::array<std::optional<std::uint32_t>, queue_count> families; ///< By `Queue`; all different.
};

/// The best adapter that can run Weft and whose name contains `wanted`.
[[nodiscard]] Result<Adapter> choose_adapter(const Vulkan& vk, SurfaceSupport surfaces,
                                             std::string_view wanted);

[[nodiscard]] std::vector<VkQueueFamilyProperties> queue_families(const Vulkan& vk, VkPhysicalDevice adapter);

} // namespace weft::detail
