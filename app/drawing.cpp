#include "drawing.hpp"

#include <weft/report.hpp>

#include <cstdio>
#include <future>

namespace weft::app {

Result<> check_output(const std::filesystem::path& output, const std::filesystem::path& model) {
    const auto refuse = [&](const char* cause) {
        return std::unexpected(
            Error{ErrorCode::file_access, "cannot write '" + output.string() + "': " + cause});
    };
    std::error_code absent;
    if (std::filesystem::equivalent(output, model, absent)) return refuse("it is the model");
    if (std::filesystem::is_directory(output, absent)) return refuse("it is a folder");
    if (output.has_parent_path() && !std::filesystem::is_directory(output.parent_path(), absent))
        return refuse("there is no such folder");
    return {};
}

Result<Scene> load_scene(const std::filesystem::path& model, std::size_t instances) {
    WEFT_SET(Scene scene, stage_scene(model, instances));
    for (const std::string& warning : scene.warnings)
        std::fprintf(stderr, "weft: warning: %s\n", capture::printable(warning).c_str());
    return scene;
}

Result<Stage> set_stage(const DrawOptions& options, Host& host) {
    // Starting a driver takes about as long as loading a model, and neither needs the other.
    auto loading = std::async(std::launch::async, load_scene, options.model, options.instances);
    Result<Gpu> started = Gpu::create({.device = {.adapter = options.device,
                                                  .validation = options.validate,
                                                  .async_queues = !options.single_queue,
                                                  .pipeline_cache_path = options.pipeline_cache,
                                                  .host = &host}});
    WEFT_SET(Scene scene, loading.get());
    WEFT_SET(Gpu gpu, std::move(started));
    gpu.settings().plan = options.options;
    return Stage{std::move(gpu), std::move(scene)};
}

} // namespace weft::app
