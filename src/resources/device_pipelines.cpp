// Device: pipelines.
#include "base/fail.hpp"
#include "resources/graphics_pipeline.hpp"
#include "resources/store.hpp"
#include "weft_builtin_shaders.hpp"

#include <weft/device.hpp>

namespace weft {

using namespace detail;

namespace {

Result<std::shared_ptr<Program>> make_program(Store& store, List<Program::Source> sources,
                                              List<Constant> constants, const Layout& root) {
    WEFT_SET(auto program, Program::create(store, sources, constants, root));
    return store.share(std::move(program));
}

Result<> check_one_set(const Store& store, const Shader& replacement) {
    const Stage* first = nullptr;
    for (const Program* program : store.programs.all)
        for (const auto& stage : program->build().stages) {
            if (!stage->is_replaced_by(replacement)) continue;
            if (first == nullptr) first = stage.get();
            if (first->set != stage->set)
                return fail(ErrorCode::invalid_argument,
                            "the sets '{}' and '{}' both have a shader '{}': say which in Shader::set",
                            first->set, stage->set, replacement.name);
        }
    return {};
}

} // namespace

Device::MadeProgram Device::make_compute(const Shader& shader, List<Constant> constants,
                                         const Layout& root) const {
    return make_program(*store_, {{shader, VK_SHADER_STAGE_COMPUTE_BIT}}, constants, root);
}

Device::MadeProgram Device::make_graphics(const GraphicsInfo& info, const Layout& root) const {
    if (info.vertex.code.empty() == info.mesh.code.empty() ||
        (!info.task.code.empty() && info.mesh.code.empty()))
        return fail(ErrorCode::invalid_argument, "a graphics pipeline needs either a vertex shader, or a "
                                                 "mesh shader with an optional task shader");
    std::vector<Program::Source> sources;
    for (const Program::Source source : {Program::Source{info.vertex, VK_SHADER_STAGE_VERTEX_BIT},
                                         {info.task, VK_SHADER_STAGE_TASK_BIT_EXT},
                                         {info.mesh, VK_SHADER_STAGE_MESH_BIT_EXT},
                                         {info.fragment, VK_SHADER_STAGE_FRAGMENT_BIT}})
        if (!source.shader.code.empty()) sources.push_back(source);
    return make_program(*store_, sources, info.constants, root);
}

Device::MadeProgram Device::make_fullscreen(const Shader& fragment, List<Constant> constants,
                                            const Layout& root) const {
    return make_program(*store_,
                        {{shaders::weft_fullscreen_vert, VK_SHADER_STAGE_VERTEX_BIT},
                         {fragment, VK_SHADER_STAGE_FRAGMENT_BIT}},
                        constants, root);
}

Result<> Device::replace_shader(const Shader& shader) const {
    if (store_->graveyard().frame_open())
        return fail(ErrorCode::frame_open, "cannot replace shader '{}' while a frame is open", shader.name);
    const std::scoped_lock lock(store_->programs.mutex);
    WEFT_TRY(check_one_set(*store_, shader));
    std::vector<std::pair<Program*, std::unique_ptr<Build>>> builds;
    for (Program* program : store_->programs.all) {
        WEFT_SET(auto build, program->build_with(shader));
        if (build) builds.emplace_back(program, std::move(build));
    }
    for (auto& [program, build] : builds) program->replace(std::move(build));
    return {};
}

Result<> Device::save_pipeline_cache() const {
    return store_->pipeline_cache().save();
}

Result<> DrawHandle::prepare(const TargetFormats& formats) const {
    if (program() == nullptr) return fail(ErrorCode::invalid_argument, "cannot prepare an empty pipeline");
    WEFT_SET(const DrawState effective, effective_state(*program(), state, formats, false));
    WEFT_TRY(program()->variant(
        variant_key(DynamicStates(program()->store.context().features()), effective, formats)));
    return {};
}

} // namespace weft
