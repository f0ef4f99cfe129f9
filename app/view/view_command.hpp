// `weft view`: the sample renderer in a window.
#pragma once

#include "drawing.hpp"

namespace weft::app {

struct ViewCommand : DrawOptions {
    std::optional<std::uint32_t> frames{}; ///< By default, until the window is closed.
    std::filesystem::path screenshot{};    ///< Empty for none.
    std::string inspector_page{};          ///< One of `inspector_pages`, or empty to start with it closed.
    bool wireframe = false;
    bool hide_ui = false;
};

/// In the order of `Inspector::Page`.
inline constexpr std::array<std::string_view, 5> inspector_pages{"passes", "memory", "barriers", "cache",
                                                                 "images"};

[[nodiscard]] bool has_display();
[[nodiscard]] Result<> run(const ViewCommand& command);

} // namespace weft::app
