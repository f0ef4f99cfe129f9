// The manual's code for windows, the optional parts and the sample renderer. It is compiled, and never run.
#include "renderer/renderer.hpp"
#include "roots.h"
#include "shaders.hpp"

#include <weft/file.hpp>
#include <weft/imgui.hpp>
#include <weft/inspector.hpp>
#include <weft/reload.hpp>
#include <weft/report.hpp>
#include <weft/text.hpp>
#include <weft/weft.hpp>
#include <weft/wireframe.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

namespace game {

using namespace weft;

// shaders.md

static_assert(std::convertible_to<Asset<glm::mat4>, Read<mat4>>);
static_assert(std::convertible_to<BufferRef<glm::vec3>, Update<vec3>>);
static_assert(!std::convertible_to<Asset<glm::ivec3>, Read<vec3>>);
static_assert(!std::convertible_to<Asset<glm::vec4>, Read<vec3>>);
static_assert(!std::convertible_to<Asset<glm::vec3>, Write<vec3>>);
static_assert(!std::convertible_to<BufferRef<float>, Read<uint>>);
static_assert(!std::convertible_to<Buffer<float>, Read<float>>);
static_assert(!std::convertible_to<Image, Read<texture2D>>);
static_assert(!std::convertible_to<Texture, Write<image2D>>);

// pipelines.md

Result<> reload(Gpu& gpu, FunctionRef<void(std::string_view)> show) {
    weft::ShaderReloader reloader({shaders::sources});

    // Before each frame. With nothing new, this reads one flag.
    WEFT_TRY(reloader.poll(gpu));
    show(reloader.errors()); // empty while all is well
    return {};
}

// debugging.md

Result<> captures(Gpu& gpu) {
    const PlannedFrame& planned = *gpu.last_frame().planned;
    WEFT_TRY(capture::save_frame("frame.json", planned.description));
    WEFT_TRY(write_file("plan.html", capture::html_report(planned.description, planned.plan)));
    return {};
}

// windows.md

Result<> present(Gpu& gpu, GLFWwindow* window, Extent window_size, const Fullscreen<ToneRoot>& tone_map,
                 ImageRef hdr) {
    WEFT_SET(auto swapchain,
             weft::Swapchain::create(gpu, [window](VkInstance instance, VkSurfaceKHR* surface) {
                 return glfwCreateWindowSurface(instance, window, nullptr, surface);
             }));

    // Every frame
    weft::Frame frame = gpu.begin_frame();
    if (weft::ImageRef screen = swapchain.acquire(frame, window_size))
        frame.fullscreen(tone_map, screen, {.hdr = hdr});
    WEFT_TRY(gpu.submit(std::move(frame))); // This presents.
    return {};
}

Result<> user_interface(Gpu& gpu, GLFWwindow* window, Frame& frame, ImageRef screen, ImageRef shadow_map) {
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForVulkan(window, true);
    WEFT_SET(auto ui, weft::ImGuiRenderer::create(gpu));

    // Every frame
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    ImGui::Image(ui.show(shadow_map), {256, 256});
    ImGui::Render();
    ui.draw(frame, screen, *ImGui::GetDrawData());
    weft::Inspector inspector;

    // Every frame, after the scene's passes and before ImGui::Render
    inspector.show(gpu, frame, ui);
    weft::ImageRef early = frame.snapshot("early depth", frame.find_image("depth"), "depth prepass");
    return {};
}

// text.md

Result<> labels(Gpu& gpu, Frame& frame, ImageRef screen, std::span<const std::byte> embedded_bytes,
                std::string_view score) {
    weft::Fonts fonts;
    WEFT_TRY(fonts.add("Inter.ttf"));
    WEFT_TRY(fonts.add("fallback", embedded_bytes)); // for what the first lacks
    WEFT_SET(auto text, weft::TextRenderer::create(gpu, std::move(fonts)));

    // Every frame
    text.draw(frame, screen,
              {{"Two\nlines", {8, 8}},
               {.text = score,
                .position = {400, 8},
                .style = {.size = 48, .align = weft::Align::center},
                .color = {1, 0.5, 0, 1}}});

    // Measuring
    WEFT_SET(const weft::TextLayout layout, text.fonts().layout("Two\nlines")); // .width, .height, .glyphs
    return {};
}

struct Vertex {
    vec3 position;
};

Result<> wires(Gpu& gpu, Frame& frame, ImageRef screen, ImageRef depth, const mat4& camera,
               const Asset<Vertex>& vertices, const Asset<uint>& indices, vec3 low, vec3 high) {
    WEFT_SET(const auto wireframe, weft::Wireframe::create(gpu));

    // Every frame
    weft::DebugLines lines;
    lines.line({0, 0, 0}, {0, 1, 0}, {0, 1, 0, 1});
    lines.box(low, high, {1, 1, 0, 1});
    wireframe.draw(frame, {.target = screen, .depth = depth, .reversed_depth = true, .world_to_clip = camera},
                   {{.positions = vertices, .offset = offsetof(Vertex, position), .indices = indices}},
                   lines);
    return {};
}

// renderer.md

Result<> sample_renderer(Gpu& gpu, const Image& picture) {
    using namespace weft::app;
    WEFT_SET(const Scene scene, stage_scene("helmet.gltf"));
    WEFT_SET(const GpuScene uploaded, GpuScene::upload(gpu, scene));
    WEFT_SET(Renderer renderer, Renderer::create(gpu));
    const Camera camera = frame_scene(scene, picture.extent());

    Frame frame = gpu.begin_frame();
    renderer.draw(frame, uploaded, camera, {.bloom = false}, frame.import(picture));
    WEFT_TRY(gpu.submit(std::move(frame)));
    return {};
}

} // namespace game
