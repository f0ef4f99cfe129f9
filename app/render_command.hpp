// `weft render`: draws a model with the sample renderer, into a PNG file.
#pragma once

#include <weft/error.hpp>
#include <weft/plan_options.hpp>

#include <filesystem>

namespace weft::app {

struct RenderCommand {
    std::filesystem::path model{}; ///< Empty for the built-in scene.
    std::filesystem::path output = "weft.png";
    Extent size{1280, 720};
    std::uint32_t frames = 8; ///< At least 1.
    std::size_t instances = 1;
    std::string device{};
    PlanOptions options{};
    bool single_queue = false;
    bool validate = false;
    std::string pipeline_cache{};    ///< Empty for none.
    std::filesystem::path capture{}; ///< Empty for none.
    std::filesystem::path html{};    ///< Empty for none.
};

[[nodiscard]] Result<> run(const RenderCommand& command);

} // namespace weft::app
