// What `weft render` and `weft view` have in common.
#pragma once

#include "counting_host.hpp"
#include "scene/scene.hpp"

#include <weft/gpu.hpp>

namespace weft::app {

struct DrawOptions {
    std::filesystem::path model{}; ///< Empty for the built-in scene.
    Extent size{1280, 720};
    std::size_t instances = 1;
    std::string device{};
    PlanOptions options{};
    bool single_queue = false;
    bool validate = false;
    std::string pipeline_cache{}; ///< Empty for none.
};

/// Finds the usual slips before any time goes into rendering.
[[nodiscard]] Result<> check_output(const std::filesystem::path& output, const std::filesystem::path& model);
/// As `stage_scene`, and prints its warnings.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& model, std::size_t instances);

struct Stage {
    Gpu gpu;
    Scene scene;
};
/// `host` outlives the Gpu.
[[nodiscard]] Result<Stage> set_stage(const DrawOptions& options, Host& host);

} // namespace weft::app
