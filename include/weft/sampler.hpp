// Samplers. An image field carries one beside its heap slot.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>

namespace weft {

// These have Vulkan's values.
enum class Filter : std::uint8_t { nearest, linear };
enum class Wrap : std::uint8_t { repeat, mirror, clamp, border };
enum class Compare : std::uint8_t {
    never,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always
};

/// The fields mean what those of `VkSamplerCreateInfo` do.
struct SamplerInfo {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    Filter between_mips = Filter::linear;
    Wrap u = Wrap::repeat;
    Wrap v = Wrap::repeat;
    Wrap w = Wrap::repeat;
    float anisotropy = 1; ///< Lowered to what the device can do.
    float lod_bias = 0;
    float min_lod = 0;
    float max_lod = VK_LOD_CLAMP_NONE;
    std::optional<Compare> compare{}; ///< For `tex_compare`.
    VkBorderColor border = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    VkSamplerReductionMode reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;

    bool operator==(const SamplerInfo&) const = default;
};

/// One of these, or one from `Device::sampler`, which lives as long as the device.
enum class Sampler : std::uint16_t { linear_clamp, linear_repeat, nearest_clamp, nearest_repeat };

} // namespace weft
