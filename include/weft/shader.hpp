// Compiled shaders.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace weft {

/// SPIR-V from any compiler; `weft_add_shaders` in CMake makes these. Pipelines copy what they need.
struct Shader {
    std::string_view name{};
    std::span<const std::uint32_t> code{};
    std::string_view entry = "main";
    std::string_view set{}; ///< Tells shaders of one name apart. `weft_add_shaders` gives its namespace.
};

} // namespace weft
