// Declares a script's passes with commands that mix all that each reads into all that it writes.
#pragma once

#include "script.hpp"
#include "shaders/mix.h"

namespace weft::app {

struct MixPipelines {
    [[nodiscard]] static Result<MixPipelines> create(const Device& device);

    Compute<MixRoot> compute{};
    Graphics<MixRoot> cover{};
    Graphics<MixRoot> dots{};
};

struct MixSettings {
    std::uint32_t frame_number = 0; ///< With the script, it decides every result. The rest decide none.
    VkDeviceAddress witnesses = 0;  ///< A word for each pass of the script.
    std::uint32_t longest_delay = 0;
    /// If set, every pass updates it with `Access::any`, on the graphics queue: they run one by one.
    BufferRef<std::uint32_t> gate{};
};

/// The resources have been declared.
void declare_mixing(Frame& frame, const Script& script, Range passes, const LiveResources& resources,
                    const MixPipelines& pipelines, const MixSettings& settings);

} // namespace weft::app
