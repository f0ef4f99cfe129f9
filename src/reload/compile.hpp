// GLSL to SPIR-V, with the options that `weft_add_shaders` gives glslc.
#pragma once

#include "reload/source_files.hpp"

#include <weft/error.hpp>
#include <weft/shader_sources.hpp>

#include <vector>

namespace weft::reload {

using Code = std::vector<std::uint32_t>;

struct Compilation {
    std::optional<Result<Code>> code{}; ///< Nothing if the source is absent.
    Paths inputs{};                     ///< Every file that was looked for, found or not.
};

[[nodiscard]] Compilation compile(const ShaderSources& set, const ShaderSources::File& file,
                                  SourceFiles& files);

} // namespace weft::reload
