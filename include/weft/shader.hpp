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
};

} // namespace weft
