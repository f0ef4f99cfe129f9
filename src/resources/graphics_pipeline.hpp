// Which draw state is dynamic, and the Vulkan pipelines that hold the rest.
#pragma once

#include "resources/program.hpp"

namespace weft::detail {

/// The states that are dynamic only where the device has their feature bit.
struct DynamicStates {
    explicit DynamicStates(const Features& features);

    bool blend;
    bool write_mask;
    bool polygon;
    bool sample_mask;
    bool alpha_to_coverage;
    bool depth_clamp;
};

[[nodiscard]] std::uint32_t color_count(const TargetFormats& formats);

/// `state` with everything switched off that cannot apply to these targets, or the feature that it lacks.
[[nodiscard]] Result<DrawState> effective_state(const Program& program, DrawState state,
                                                const TargetFormats& formats, bool depth_read_only);
/// For an effective state.
[[nodiscard]] VariantKey variant_key(const DynamicStates& dynamic, const DrawState& state,
                                     const TargetFormats& formats);

[[nodiscard]] VkColorBlendEquationEXT to_vk(const Blend& blend);

[[nodiscard]] Result<OwnedPipeline> compile_graphics(const Program& program,
                                                     std::span<const VkPipelineShaderStageCreateInfo> stages,
                                                     const VariantKey& key);

} // namespace weft::detail
