#include "view/controls.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstring>

namespace weft::app {
namespace {

constexpr float turn_per_height = 4; ///< Radians, for a drag as long as the window is high.
constexpr float steepest_pitch = 1.55F;
constexpr float zoom_per_notch = 0.88F;
constexpr float nearest_distance = 0.05F;
constexpr float furthest_distance = 200;
constexpr float key_column = 12.5F; ///< In lines of text.

struct Switch {
    const char* label;
    ImGuiKey key;
    bool& value;
};

std::array<Switch, 8> effect_switches(Effects& effects) {
    return {{{"Frustum culling", ImGuiKey_1, effects.frustum_culling},
             {"Occlusion culling", ImGuiKey_2, effects.occlusion_culling},
             {"Shadows", ImGuiKey_3, effects.shadows},
             {"Ambient occlusion", ImGuiKey_4, effects.ambient_occlusion},
             {"Transparency", ImGuiKey_5, effects.transparency},
             {"Antialiasing", ImGuiKey_6, effects.antialiasing},
             {"Auto exposure", ImGuiKey_7, effects.auto_exposure},
             {"Bloom", ImGuiKey_8, effects.bloom}}};
}

std::array<Switch, 4> view_switches(Controls& controls) {
    return {{{"Wireframe", ImGuiKey_W, controls.wireframe},
             {"Vertical sync", ImGuiKey_V, controls.vsync},
             {"Inspector", ImGuiKey_I, controls.shows_inspector},
             {"Interface", ImGuiKey_H, controls.shows_ui}}};
}

void follow_keys(std::span<const Switch> switches) {
    for (const Switch& each : switches)
        if (ImGui::IsKeyPressed(each.key, false)) each.value = !each.value;
}

void show_switches(std::span<const Switch> switches) {
    for (const Switch& each : switches) {
        ImGui::Checkbox(each.label, &each.value);
        ImGui::SameLine(key_column * ImGui::GetFontSize());
        ImGui::TextDisabled("%s", ImGui::GetKeyName(each.key));
    }
}

void follow_mouse(Camera& camera, const ImGuiIO& io) {
    const glm::vec2 drag = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / std::max(io.DisplaySize.y, 1.F);
    // A move in the frame of a press was made before the drag, and one in the frame of a release, during it.
    const auto is_dragging = [](ImGuiMouseButton button) {
        return (ImGui::IsMouseDown(button) || ImGui::IsMouseReleased(button)) &&
               !ImGui::IsMouseClicked(button);
    };
    const bool is_left = is_dragging(ImGuiMouseButton_Left);
    if (is_dragging(ImGuiMouseButton_Right) || is_dragging(ImGuiMouseButton_Middle) ||
        (is_left && io.KeyShift)) {
        const float picture_height = 2 * camera.distance * std::tan(camera.field_of_view / 2);
        camera.target += glm::vec3(-drag.x, drag.y, 0) * picture_height * glm::mat3(camera.world_to_view());
    } else if (is_left) {
        camera.yaw -= drag.x * turn_per_height;
        camera.pitch = std::clamp(camera.pitch + drag.y * turn_per_height, -steepest_pitch, steepest_pitch);
    }
    if (io.MouseWheel != 0)
        camera.distance = std::clamp(camera.distance * std::pow(zoom_per_notch, io.MouseWheel),
                                     nearest_distance, furthest_distance);
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
    };
    paint(IM_COL32(228, 232, 240, 255), {ImGuiCol_Text});
    paint(IM_COL32(142, 152, 172, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(22, 26, 35, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(29, 34, 45, 255), {ImGuiCol_TableRowBgAlt});
    paint(IM_COL32(33, 39, 52, 255), {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed,
                                      ImGuiCol_TableHeaderBg, ImGuiCol_Tab, ImGuiCol_Header});
    paint(IM_COL32(44, 52, 69, 255),
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ResizeGrip});
    paint(IM_COL32(60, 72, 97, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
                                      ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(54, 94, 166, 255),
          {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_TabSelected, ImGuiCol_HeaderActive});
    paint(IM_COL32(122, 165, 247, 255), {ImGuiCol_CheckMark, ImGuiCol_SliderGrab});
}

} // namespace

void set_style(std::string_view font) {
    ImGuiStyle& style = ImGui::GetStyle();
    set_colors(style);
    style.FontSizeBase = 15;
    style.WindowRounding = 7;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 4;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 5};
    style.ItemInnerSpacing = {6, 4};
    style.ScrollbarSize = 11;

    void* owned = ImGui::MemAlloc(font.size()); // The atlas frees it.
    std::memcpy(owned, font.data(), font.size());
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(owned, static_cast<int>(font.size()));
}

void follow_input(Controls& controls) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.WantCaptureMouse) follow_mouse(controls.camera, io);
    if (io.WantCaptureKeyboard) return;
    follow_keys(effect_switches(controls.effects));
    follow_keys(view_switches(controls));
    if (ImGui::IsKeyPressed(ImGuiKey_R)) controls.camera = controls.home;
    controls.quits = ImGui::IsKeyPressed(ImGuiKey_Escape, false);
}

void show_panel(Controls& controls) {
    ImGui::SetNextWindowPos({ImGui::GetFontSize(), ImGui::GetFontSize()}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Weft", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        show_switches(effect_switches(controls.effects));
        ImGui::Separator();
        show_switches(view_switches(controls));
        ImGui::Separator();
        if (ImGui::Button("Reset the camera")) controls.camera = controls.home;
        ImGui::SameLine(key_column * ImGui::GetFontSize());
        ImGui::TextDisabled("R");
    }
    ImGui::End();
}

} // namespace weft::app
