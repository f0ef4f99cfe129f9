// `weft render`: draws a model with the sample renderer, into a PNG file.
#pragma once

#include "drawing.hpp"

namespace weft::app {

struct RenderCommand : DrawOptions {
    std::filesystem::path output = "weft.png";
    std::uint32_t frames = 8;        ///< At least 1.
    std::filesystem::path capture{}; ///< Empty for none.
    std::filesystem::path html{};    ///< Empty for none.
};

[[nodiscard]] Result<> run(const RenderCommand& command);

} // namespace weft::app
