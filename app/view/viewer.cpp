#include "view/viewer.hpp"

#include "renderer_shaders.hpp"
#include "view/font.hpp"

#include <weft/file.hpp>
#include <weft/report.hpp>

#include <algorithm>
#include <format>

namespace weft::app {
namespace {

/// The wireframe is not culled, so it covers only as many instances as have this many triangles.
constexpr std::size_t most_wire_triangles = 2'000'000;
constexpr std::size_t longest_message = 2000;

/// Whatever the screen's order of channels, the bytes stay encoded as they are shown.
Readback<std::uint8_t> read_screen(Frame& frame, ImageRef screen) {
    const Format format = format_info(screen.info().format).srgb ? Format::rgba8_srgb : Format::rgba8;
    const ImageRef copy = frame.image("screenshot", format, screen.extent());
    frame.blit(screen, copy, Filter::nearest);
    return frame.read_back<std::uint8_t>(copy);
}

} // namespace

Result<Viewer> Viewer::create(Gpu& gpu, Window& window, const ViewCommand& command, const Scene& scene) {
    Fonts fonts;
    WEFT_TRY(fonts.add("DejaVu Sans", bytes_of(embedded_font)));
    set_style(embedded_font);

    WEFT_SET(Swapchain swapchain, Swapchain::create(gpu, window.surface_maker()));
    WEFT_SET(Renderer renderer, Renderer::create(gpu));
    WEFT_SET(Wireframe wireframe, Wireframe::create(gpu));
    WEFT_SET(TextRenderer text, TextRenderer::create(gpu, std::move(fonts)));
    WEFT_SET(ImGuiRenderer ui, ImGuiRenderer::create(gpu));
    WEFT_SET(Model model, upload(gpu, command.model, scene, command.size));
    Viewer viewer(
        gpu, window, command,
        {std::move(swapchain), std::move(renderer), std::move(wireframe), std::move(text), std::move(ui)});
    viewer.open(std::move(model));
    return viewer;
}

Viewer::Viewer(Gpu& gpu, Window& window, const ViewCommand& command, Parts parts)
    : gpu_(gpu), window_(window), instances_(command.instances), parts_(std::move(parts)),
      reloader_({shaders::sources}), controls_{.wireframe = command.wireframe, .shows_ui = !command.hide_ui} {
    const auto page = std::ranges::find(inspector_pages, command.inspector_page);
    controls_.shows_inspector = page != inspector_pages.end();
    if (controls_.shows_inspector)
        inspector_.turn_to(static_cast<Inspector::Page>(page - inspector_pages.begin()));
}

Result<Viewer::Model> Viewer::upload(const Device& device, const std::filesystem::path& path,
                                     const Scene& scene, Extent picture) {
    WEFT_SET(GpuScene uploaded, GpuScene::upload(device, scene));
    return Model{path.empty() ? "Built-in scene" : capture::printable(path.filename().string()),
                 std::move(uploaded), frame_scene(scene, picture)};
}

void Viewer::open(Model model) {
    model_ = std::move(model);
    controls_.camera = controls_.home = model_.home;
    parts_.renderer.reset();
    notice_.clear();
}

/// A model loads beside the frames, and one that fails leaves the last in place.
void Viewer::follow_drops() {
    if (loading_.valid()) {
        if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        Result<Model> loaded = loading_.get();
        if (loaded) return open(*std::move(loaded));
        notice_ = capture::printable(loaded.error().message);
        std::fprintf(stderr, "weft: %s\n", notice_.c_str());
    } else if (const std::optional<std::filesystem::path> dropped = window_.take_dropped()) {
        notice_ = "Loading " + capture::printable(dropped->filename().string());
        const auto load = [](const Device& device, const std::filesystem::path& path, std::size_t count,
                             Extent picture) {
            return load_scene(path, count).and_then([&](const Scene& it) {
                return upload(device, path, it, picture);
            });
        };
        loading_ = std::async(std::launch::async, load, static_cast<const Device&>(gpu_), *dropped,
                              instances_, window_.extent());
    }
}

Result<std::optional<Picture>> Viewer::show_frame(bool keeps_picture) {
    WEFT_TRY(reloader_.poll(gpu_));
    parts_.swapchain.configure(
        {.present_mode = controls_.vsync ? PresentMode::fifo : PresentMode::immediate});
    Frame frame = gpu_.begin_frame();
    const ImageRef screen = parts_.swapchain.acquire(frame, window_.extent());
    if (!screen) return std::nullopt;

    follow_drops();
    declare(frame, screen);
    const Readback<std::uint8_t> texels =
        keeps_picture ? read_screen(frame, screen) : Readback<std::uint8_t>();
    Picture picture{screen.extent()};
    WEFT_TRY(gpu_.submit(std::move(frame)));
    window_.set_title(
        std::format("{} - {}x{} - Weft", model_.name, picture.extent.width, picture.extent.height));
    if (keeps_picture) {
        WEFT_SET(picture.rgba, texels.get());
    }
    return picture;
}

void Viewer::declare(Frame& frame, ImageRef screen) {
    window_.begin_ui();
    follow_input(controls_);
    if (controls_.quits) window_.close();

    const Rendered rendered =
        parts_.renderer.draw(frame, model_.scene, controls_.camera, controls_.effects, screen);
    if (controls_.wireframe) draw_wireframe(frame, screen, rendered);
    if (controls_.shows_ui) {
        draw_hud(frame, screen);
        show_panel(controls_);
        if (controls_.shows_inspector) show_inspector(frame);
    }
    ImGui::Render();
    parts_.ui.draw(frame, screen, *ImGui::GetDrawData());
}

void Viewer::draw_wireframe(Frame& frame, ImageRef screen, const Rendered& rendered) const {
    const GpuScene& scene = model_.scene;
    const std::size_t triangles = std::max(scene.model_index_count / 3, 1U);
    const std::size_t instances =
        std::clamp<std::size_t>(most_wire_triangles / triangles, 1, scene.instances.size());
    const WireMesh mesh{.positions = scene.positions,
                        .indices = scene.indices,
                        .range = {0, scene.model_index_count},
                        .instances = frame.import(scene.instances).slice(0, instances),
                        .color = {0.02, 0.9, 1, 0.45}};
    DebugLines bounds;
    bounds.box(scene.bounds.low, scene.bounds.high, {1, 0.2, 0.4, 1});
    parts_.wireframe.draw(frame,
                          {.target = screen,
                           .depth = rendered.depth,
                           .reversed_depth = true,
                           .world_to_clip = rendered.world_to_clip},
                          {mesh}, bounds);
}

/// Lines from the bottom left corner up, each over its own shadow.
void Viewer::draw_hud(Frame& frame, ImageRef screen) {
    const std::string figures =
        std::format("{} triangles  ·  {:.1f} ms a frame  ·  {}",
                    model_.scene.model_index_count / 3 * model_.scene.instances.size(),
                    1000 / ImGui::GetIO().Framerate, gpu_.name());
    constexpr Color white{1, 1, 1, 1};
    constexpr Color warning{1, 0.55, 0.12, 1};
    const std::array<Label, 5> lines{
        {{control_hints, {}, {13}, white},
         {figures, {}, {13}, white},
         {model_.name, {}, {24}, white},
         {std::string_view(notice_).substr(0, longest_message), {}, {15}, warning},
         {reloader_.errors().substr(0, longest_message), {}, {15}, warning}}};
    const float scale = window_.scale();
    std::vector<Label> labels;
    float top = static_cast<float>(screen.extent().height) - 12 * scale;
    for (Label line : lines) {
        if (line.text.empty()) continue;
        line.style.size *= scale;
        top -= parts_.text.fonts().layout(line.text, line.style).value_or(TextLayout{}).height + 3 * scale;
        line.position = {16 * scale, top};
        labels.push_back({line.text, {17 * scale, top + scale}, line.style, {0, 0, 0, 0.9}});
        labels.push_back(line);
    }
    parts_.text.draw(frame, screen, labels).name("hud");
}

void Viewer::show_inspector(Frame& frame) {
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_FirstUseEver, {1, 0});
    inspector_.show(gpu_, frame, parts_.ui, &controls_.shows_inspector);
}

} // namespace weft::app
