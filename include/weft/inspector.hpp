// The live frame in a Dear ImGui window. Link weft::inspector.
#pragma once

#include <weft/gpu.hpp>
#include <weft/imgui.hpp>

#include <filesystem>

namespace weft {

/// Shows one Gpu's last frame, and may change its `settings`; it turns `timing` on when first shown. For the
/// thread that runs the frames.
class Inspector {
public:
    enum class Page : std::uint8_t { passes, memory, barriers, cache, images };

    /// Frame files and reports are saved in `folder`, never over an existing file.
    explicit Inspector(std::filesystem::path folder = {});

    /// Adds the window to the current ImGui frame. Call it once a frame, after declaring the passes whose
    /// images are of interest. With `open`, the window has a close button, as in `ImGui::Begin`.
    void show(Gpu& gpu, Frame& frame, ImGuiRenderer& renderer, bool* open = nullptr);
    /// For an application that draws ImGui by other means. There is no page of images.
    void show(Gpu& gpu, bool* open = nullptr);

    void turn_to(Page page);
    /// Turns to that image as it is after that pass, or by default at the call of `show`. Of several with one
    /// name, the second is "name #2".
    void watch(std::string image, std::string after_pass = {});

    Inspector(Inspector&&) noexcept;
    Inspector& operator=(Inspector&&) noexcept;
    ~Inspector();

private:
    class Window;
    std::unique_ptr<Window> window_;
};

} // namespace weft
