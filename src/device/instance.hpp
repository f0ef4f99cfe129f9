#pragma once

#include "device/features.hpp"

#include <memory>

namespace weft::detail {

/// An instance that Weft made, with its validation messenger.
class Instance {
public:
    /// Loads the instance's functions into `vk`, which outlives it.
    [[nodiscard]] static Result<std::unique_ptr<Instance>> create(Vulkan& vk, const DeviceOptions& options,
                                                                  Host& host);
    explicit Instance(const Vulkan& vk) : vk_(vk) {}
    Instance(const Instance&) = delete;
    ~Instance();

    SurfaceSupport surfaces;
    bool debug_utils = false;

private:
    const Vulkan& vk_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

} // namespace weft::detail
