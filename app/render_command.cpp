#include "render_command.hpp"

#include "renderer/renderer.hpp"

#include <weft/file.hpp>
#include <weft/report.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace weft::app {
namespace {

using Clock = std::chrono::steady_clock;

struct Measurements {
    FrameReport report{}; ///< Of the last frame.
    std::chrono::duration<double, std::micro> cpu_time{};
    std::chrono::duration<double, std::milli> gpu_time{};
};

Result<Measurements> draw_frames(Gpu& gpu, const Scene& scene, const Image& target, std::uint32_t count) {
    WEFT_SET(const GpuScene uploaded, GpuScene::upload(gpu, scene));
    WEFT_SET(Renderer renderer, Renderer::create(gpu));
    const Camera camera = frame_scene(scene, target.extent());

    // The driver compiles pipelines in the first frames, so the GPU's clock starts after them.
    const std::uint32_t warm_up = std::min(2U, count - 1);
    Clock::time_point warm;
    std::vector<Clock::duration> cpu_times(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (index == warm_up) {
            WEFT_TRY(gpu.wait_idle());
            warm = Clock::now();
        }
        Frame frame = gpu.begin_frame();
        const Clock::time_point begun = Clock::now();
        renderer.draw(frame, uploaded, camera, {}, frame.import(target));
        WEFT_TRY(gpu.submit(std::move(frame)));
        cpu_times[index] = Clock::now() - begun;
    }
    WEFT_TRY(gpu.wait_idle());
    const Clock::duration gpu_time = (Clock::now() - warm) / (count - warm_up);

    const auto median = cpu_times.begin() + (count - 1) / 2;
    std::ranges::nth_element(cpu_times, median);
    return Measurements{gpu.last_frame(), *median, gpu_time};
}

Result<Picture> read_picture(Gpu& gpu, const Image& image) {
    Frame frame = gpu.begin_frame();
    const auto texels = frame.read_back<std::uint8_t>(frame.import(image));
    WEFT_TRY(gpu.submit(std::move(frame)));
    WEFT_SET(auto rgba, texels.get());
    return Picture{image.extent(), std::move(rgba)};
}

Result<> write_reports(const RenderCommand& command, const PlannedFrame& frame) {
    if (!command.capture.empty()) WEFT_TRY(capture::save_frame(command.capture, frame.description));
    if (!command.html.empty())
        WEFT_TRY(write_file(command.html, capture::html_report(frame.description, frame.plan)));
    return {};
}

void print_summary(const RenderCommand& command, const Gpu& gpu, const Scene& scene,
                   const Measurements& measured) {
    const FrameReport& report = measured.report;
    std::printf("device     %s\n", capture::printable(gpu.name()).c_str());
    std::printf("scene      %zu triangles in %zu meshes, %zu instance%s\n", scene.indices.size() / 3,
                scene.meshes.size(), scene.instances.size(), scene.instances.size() == 1 ? "" : "s");
    std::printf("passes     %u, of which %u were replayed\n", report.passes,
                report.passes - report.recorded_passes);
    std::printf("barriers   %u, in %u submission%s\n", report.barriers, report.submissions,
                report.submissions == 1 ? "" : "s");
    std::printf("memory     %s of transients, %s without aliasing\n",
                to_string(report.transient_bytes).c_str(), to_string(report.unaliased_bytes).c_str());
    std::printf("CPU time   %.1f us a frame\n", measured.cpu_time.count());
    std::printf("GPU time   %.3f ms a frame\n", measured.gpu_time.count());
    std::printf("picture    %s, %ux%u\n", capture::printable(command.output.string()).c_str(),
                command.size.width, command.size.height);
}

} // namespace

Result<> run(const RenderCommand& command) {
    for (const auto& output : {command.output, command.capture, command.html})
        WEFT_TRY(check_output(output, command.model));
    CountingHost host;
    WEFT_SET(Stage stage, set_stage(command, host));
    auto& [gpu, scene] = stage;
    WEFT_SET(const Image target, gpu.create_image("picture", {Format::rgba8_srgb, command.size}));
    WEFT_SET(const Measurements measured, draw_frames(gpu, scene, target, command.frames));
    WEFT_SET(const Picture picture, read_picture(gpu, target));
    WEFT_TRY(host.verdict());

    WEFT_SET(const std::string png, encode_png(picture));
    WEFT_TRY(write_reports(command, *measured.report.planned));
    WEFT_TRY(write_file(command.output, png));
    print_summary(command, gpu, scene, measured);
    return gpu.save_pipeline_cache();
}

} // namespace weft::app
