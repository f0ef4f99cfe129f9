// What the user can change in the viewer, and the mouse, keys and panel that change it.
#pragma once

#include "renderer/renderer.hpp"

namespace weft::app {

struct Controls {
    Camera camera{};
    Camera home{}; ///< Where the camera starts.
    Effects effects{};
    bool wireframe = false;
    bool vsync = true;
    bool shows_ui = true;
    bool shows_inspector = false;
    bool quits = false;
};

inline constexpr std::string_view control_hints =
    "Drag to orbit, right-drag to pan, scroll to zoom. Drop a model to open it.";

/// Sets the current ImGui context's look. `font` is a TrueType file's bytes.
void set_style(std::string_view font);
/// Takes the input that ImGui's windows do not want.
void follow_input(Controls& controls);
void show_panel(Controls& controls);

} // namespace weft::app
