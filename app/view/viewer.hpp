// Puts one frame of the viewer together: the scene, the overlays and the interface.
#pragma once

#include "view/controls.hpp"
#include "view/view_command.hpp"
#include "view/window.hpp"

#include <weft/inspector.hpp>
#include <weft/reload.hpp>
#include <weft/text.hpp>
#include <weft/wireframe.hpp>

#include <future>

namespace weft::app {

class Viewer {
public:
    /// The Gpu and the window outlive it.
    [[nodiscard]] static Result<Viewer> create(Gpu& gpu, Window& window, const ViewCommand& command,
                                               const Scene& scene);

    /// Nothing while the window is minimised. The picture is empty unless it is to be kept.
    [[nodiscard]] Result<std::optional<Picture>> show_frame(bool keeps_picture);

private:
    struct Parts {
        Swapchain swapchain;
        Renderer renderer;
        Wireframe wireframe;
        TextRenderer text;
        ImGuiRenderer ui;
    };
    struct Model {
        std::string name;
        GpuScene scene;
        Camera home;
    };

    Viewer(Gpu& gpu, Window& window, const ViewCommand& command, Parts parts);
    [[nodiscard]] static Result<Model> upload(const Device& device, const std::filesystem::path& path,
                                              const Scene& scene, Extent picture);
    void open(Model model);
    void follow_drops();
    void declare(Frame& frame, ImageRef screen);
    void draw_wireframe(Frame& frame, ImageRef screen, const Rendered& rendered) const;
    void draw_hud(Frame& frame, ImageRef screen);
    void show_inspector(Frame& frame);

    Gpu& gpu_;
    Window& window_;
    std::size_t instances_;
    Parts parts_;
    Inspector inspector_;
    ShaderReloader reloader_;
    Controls controls_;
    Model model_;
    std::future<Result<Model>> loading_;
    std::string notice_;
};

} // namespace weft::app
