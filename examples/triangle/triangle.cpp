// A turning triangle in a window. `triangle N` stops after N frames.
#include "root.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdio>
#include <cstdlib>

weft::Result<> run(GLFWwindow* window, unsigned long frames) {
    const auto make_surface = [window](VkInstance instance, VkSurfaceKHR* surface) {
        return glfwCreateWindowSurface(instance, window, nullptr, surface);
    };
    WEFT_SET(auto gpu, weft::Gpu::create());
    WEFT_SET(auto swapchain, weft::Swapchain::create(gpu, make_surface));
    WEFT_SET(auto pipeline,
             gpu.graphics<demo::Root>({.vertex = demo::triangle_vert, .fragment = demo::triangle_frag}));

    for (; frames > 0 && !glfwWindowShouldClose(window); glfwPollEvents(), --frames) {
        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        weft::Frame frame = gpu.begin_frame();
        if (const weft::ImageRef screen = swapchain.acquire(frame, {unsigned(width), unsigned(height)}))
            frame.raster("triangle", {.color = {clear(screen, {0.01, 0.01, 0.02, 1})}})
                .draw(pipeline, weft::vertices(3),
                      {.angle = float(glfwGetTime()), .aspect = float(width) / float(height)});
        else
            glfwWaitEventsTimeout(0.1); // Minimised.
        WEFT_TRY(gpu.submit(std::move(frame)));
    }
    return {};
}

int main(int argc, char** argv) {
    if (glfwInit()) glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* window = glfwCreateWindow(640, 480, "Triangle", nullptr, nullptr);
    if (window == nullptr) return std::fputs("cannot open a window\n", stderr), 1;
    const weft::Result<> result = run(window, argc > 1 ? std::strtoul(argv[1], nullptr, 10) : ~0UL);
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    glfwTerminate();
    return result ? 0 : 1;
}
