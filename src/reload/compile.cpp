#include "reload/compile.hpp"

#include <shaderc/shaderc.hpp>

#include <deque>

namespace weft::reload {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t deepest_include = 64;

fs::path from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

shaderc_shader_kind stage_of(std::string_view path) {
    constexpr std::pair<std::string_view, shaderc_shader_kind> stages[] = {
        {".vert", shaderc_vertex_shader},    {".frag", shaderc_fragment_shader},
        {".comp", shaderc_compute_shader},   {".task", shaderc_task_shader},
        {".mesh", shaderc_mesh_shader},      {".rgen", shaderc_raygen_shader},
        {".rmiss", shaderc_miss_shader},     {".rchit", shaderc_closesthit_shader},
        {".rahit", shaderc_anyhit_shader},   {".rint", shaderc_intersection_shader},
        {".rcall", shaderc_callable_shader},
    };
    for (const auto& [extension, stage] : stages)
        if (path.ends_with(extension)) return stage;
    return shaderc_glsl_infer_from_source;
}

class Includer final : public shaderc::CompileOptions::IncluderInterface {
public:
    Includer(const ShaderSources& set, SourceFiles& files, Paths& inputs)
        : set_(set), files_(files), inputs_(inputs) {}

    shaderc_include_result* GetInclude(const char* name, shaderc_include_type type, const char* includer,
                                       std::size_t depth) override {
        if (depth > deepest_include) return answer("", "includes are nested too deeply");
        std::vector<fs::path> directories;
        if (type == shaderc_include_type_relative) directories.push_back(from_utf8(includer).parent_path());
        for (const std::string_view directory : set_.include_directories)
            directories.push_back(from_utf8(directory));

        for (const fs::path& directory : directories) {
            const fs::path& path = *inputs_.insert(directory / from_utf8(name)).first;
            if (const SourceFiles::Text& text = files_.text(path)) return answer(to_utf8(path), *text);
        }
        return answer("", "cannot find or read the file");
    }

    void ReleaseInclude(shaderc_include_result*) override {}

private:
    /// With no path, the text is an error message.
    shaderc_include_result* answer(std::string path, std::string_view text) {
        const std::string& kept = paths_.emplace_back(std::move(path));
        return &answers_.emplace_back(kept.data(), kept.size(), text.data(), text.size(), nullptr);
    }

    const ShaderSources& set_;
    SourceFiles& files_;
    Paths& inputs_;
    std::deque<std::string> paths_;
    std::deque<shaderc_include_result> answers_;
};

void define(shaderc::CompileOptions& options, std::string_view definition) {
    const std::size_t equals = definition.find('=');
    options.AddMacroDefinition(std::string(definition.substr(0, equals)),
                               equals == definition.npos ? "" : std::string(definition.substr(equals + 1)));
}

} // namespace

Compilation compile(const ShaderSources& set, const ShaderSources::File& file, SourceFiles& files) {
    Compilation made{.inputs = {from_utf8(file.path)}};
    const SourceFiles::Text& source = files.text(*made.inputs.begin());
    if (!source) return made;

    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    options.SetIncluder(std::make_unique<Includer>(set, files, made.inputs));
    for (const std::string_view definition : set.definitions) define(options, definition);

    const shaderc::SpvCompilationResult result = shaderc::Compiler().CompileGlslToSpv(
        *source, stage_of(file.path), std::string(file.path).c_str(), options);
    if (result.GetCompilationStatus() == shaderc_compilation_status_success)
        made.code = Code(result.begin(), result.end());
    else
        made.code = std::unexpected(
            Error{ErrorCode::invalid_shader, "shader '" + std::string(file.shader->name) +
                                                 "' does not compile:\n" + result.GetErrorMessage()});
    return made;
}

} // namespace weft::reload
