#include "view/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <cstdlib>

namespace weft::app {
namespace {

std::unexpected<Error> glfw_failure() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return std::unexpected(Error{ErrorCode::missing_feature, std::string("cannot open a window: ") +
                                                                 (cause ? cause : "there is no display") +
                                                                 "; `weft render` needs none"});
}

} // namespace

bool Window::has_display() {
    // Looking for a Wayland server that is not there prints an error.
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE && std::getenv("WAYLAND_DISPLAY") == nullptr)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    return glfwInit() == GLFW_TRUE;
}

Result<std::unique_ptr<Window>> Window::open(Extent size) {
    if (!has_display()) return glfw_failure();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* handle = glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "Weft",
                                          nullptr, nullptr);
    if (handle == nullptr) return glfw_failure();
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetDropCallback(handle_, [](GLFWwindow* target, int count, const char** paths) {
        if (count > 0)
            static_cast<Window*>(glfwGetWindowUserPointer(target))->dropped_ =
                reinterpret_cast<const char8_t*>(paths[0]);
    });
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(handle_, true);
}

Window::~Window() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::poll() {
    glfwPollEvents();
}

void Window::wait() {
    glfwWaitEventsTimeout(0.1);
}

void Window::begin_ui() {
    ImGui_ImplGlfw_NewFrame();
    ImGui::GetStyle().FontScaleDpi = ImGui_ImplGlfw_GetContentScaleForWindow(handle_);
    ImGui::NewFrame();
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void Window::set_title(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle_, (title_ = title).c_str());
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

Extent Window::extent() const {
    int width = 0;
    int height = 0;
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE)
        glfwGetFramebufferSize(handle_, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

SurfaceMaker Window::surface_maker() const {
    return [handle = handle_](VkInstance instance, VkSurfaceKHR* surface) {
        return glfwCreateWindowSurface(instance, handle, nullptr, surface);
    };
}

} // namespace weft::app
