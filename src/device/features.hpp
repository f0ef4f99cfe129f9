#pragma once

#include "device/vulkan.hpp"

#include <weft/device_options.hpp>

namespace weft::detail {

/// What the adapter has of the features that Weft can use. `surfaces` says what the instance enabled.
struct SurfaceSupport {
    bool surface = true;
    bool maintenance = false;
};
[[nodiscard]] Result<Features> query_features(const Vulkan& vk, VkPhysicalDevice adapter,
                                              SurfaceSupport surfaces);

/// The names of the required features that are off, joined by commas; empty if there are none.
[[nodiscard]] std::string missing_features(const Features& features);

} // namespace weft::detail
