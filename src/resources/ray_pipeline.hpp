// Ray-tracing pipelines and their shader binding tables.
#pragma once

#include "resources/program.hpp"

namespace weft::detail {

/// Fills in the build's pipeline and table.
[[nodiscard]] Result<> compile_rays(const Program& program,
                                    std::span<const VkPipelineShaderStageCreateInfo> stages,
                                    const RayGroups& groups, Build& build);

} // namespace weft::detail
