// A GLFW window with an ImGui context that receives its input. One exists at a time.
#pragma once

#include <weft/swapchain.hpp>

#include <filesystem>

struct GLFWwindow;

namespace weft::app {

class Window {
public:
    [[nodiscard]] static bool has_display();
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(Extent size);
    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    ~Window();

    void poll();
    /// For an event, but not for long.
    void wait();
    void begin_ui();
    void close();
    void set_title(const std::string& title);

    [[nodiscard]] bool should_close() const;
    /// In pixels; zero while it is minimised.
    [[nodiscard]] Extent extent() const;
    /// Pixels to a unit of a layout that was made for an ordinary screen.
    [[nodiscard]] float scale() const;
    [[nodiscard]] SurfaceMaker surface_maker() const;
    /// The file that was last dropped on it, once.
    [[nodiscard]] std::optional<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

private:
    GLFWwindow* handle_;
    std::string title_;
    std::optional<std::filesystem::path> dropped_;
};

} // namespace weft::app
