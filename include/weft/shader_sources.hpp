// Where compiled shaders came from.
#pragma once

#include <weft/shader.hpp>

#include <array>

namespace weft {

/// How a set of shaders was compiled, for `ShaderReloader`; `weft_add_shaders(... RELOAD)` makes these.
/// Paths are UTF-8.
struct ShaderSources {
    struct File {
        const Shader* shader = nullptr;
        std::string_view path{}; ///< Its extension gives the stage.
    };

    std::span<const File> files{};
    std::span<const std::string_view> include_directories{};
    std::span<const std::string_view> definitions{}; ///< `NAME` or `NAME=VALUE`.
};

} // namespace weft
