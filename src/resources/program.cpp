#include "resources/program.hpp"

#include "base/fail.hpp"
#include "resources/graphics_pipeline.hpp"
#include "resources/ray_pipeline.hpp"
#include "resources/spirv.hpp"
#include "resources/store.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

struct StageInfo {
    VkPipelineStageFlags2 pipeline_stage;
    std::string_view words;
};

StageInfo info_of(VkShaderStageFlagBits stage) {
    switch (stage) {
    case VK_SHADER_STAGE_VERTEX_BIT: return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT, "vertex"};
    case VK_SHADER_STAGE_FRAGMENT_BIT: return {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, "fragment"};
    case VK_SHADER_STAGE_COMPUTE_BIT: return {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, "compute"};
    case VK_SHADER_STAGE_TASK_BIT_EXT: return {VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT, "task"};
    case VK_SHADER_STAGE_MESH_BIT_EXT: return {VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT, "mesh"};
    default: return {VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR, "suitable ray-tracing"};
    }
}

VkPipelineStageFlags2 pipeline_stages(std::span<const Program::Source> sources) {
    VkPipelineStageFlags2 stages = 0;
    for (const Program::Source& source : sources) stages |= info_of(source.stage).pipeline_stage;
    return stages;
}

/// The optional feature behind a SPIR-V capability, if it is off; otherwise empty.
std::string_view feature_lacking(const Features& features, std::uint32_t capability) {
#define WEFT_NEEDS(structure, name) features.structure.name ? "" : #name
    switch (capability) {
    case 2: return WEFT_NEEDS(core, geometryShader);
    case 9: return WEFT_NEEDS(vulkan12, shaderFloat16);
    case 10: return WEFT_NEEDS(core, shaderFloat64);
    case 11: return WEFT_NEEDS(core, shaderInt64);
    case 22: return WEFT_NEEDS(core, shaderInt16);
    case 32: return WEFT_NEEDS(core, shaderClipDistance);
    case 35: return WEFT_NEEDS(core, sampleRateShading);
    case 39: return WEFT_NEEDS(vulkan12, shaderInt8);
    case 45: return WEFT_NEEDS(core, imageCubeArray);
    case 69: return WEFT_NEEDS(vulkan12, shaderOutputLayer);
    case 4427: return WEFT_NEEDS(vulkan11, shaderDrawParameters);
    case 4433: return WEFT_NEEDS(vulkan11, storageBuffer16BitAccess);
    case 4439: return WEFT_NEEDS(vulkan11, multiview);
    case 4448: return WEFT_NEEDS(vulkan12, storageBuffer8BitAccess);
    case 4472: return WEFT_NEEDS(ray_query, rayQuery);
    case 4479: return WEFT_NEEDS(ray_tracing, rayTracingPipeline);
    case 5283: return WEFT_NEEDS(mesh_shader, meshShader);
    default: return "";
    }
#undef WEFT_NEEDS
}

Result<> check_needs(const Context& context, std::string_view name, const spirv::Module& module) {
    for (const std::uint32_t capability : module.capabilities)
        if (const std::string_view feature = feature_lacking(context.features(), capability);
            !feature.empty())
            return fail(ErrorCode::missing_feature, "shader '{}' needs {}, which the device lacks", name,
                        feature);
    if (module.stage == VK_SHADER_STAGE_TASK_BIT_EXT && !context.features().mesh_shader.taskShader)
        return fail(ErrorCode::missing_feature, "shader '{}' needs taskShader, which the device lacks", name);

    const auto [x, y, z] = module.local_size;
    const VkPhysicalDeviceLimits& limits = context.limits();
    if (x == 0 || y == 0 || z == 0 || x > limits.maxComputeWorkGroupSize[0] ||
        y > limits.maxComputeWorkGroupSize[1] || z > limits.maxComputeWorkGroupSize[2] ||
        std::uint64_t{x} * y * z > limits.maxComputeWorkGroupInvocations)
        return fail(ErrorCode::limit_exceeded,
                    "shader '{}' has workgroups of {}x{}x{}, which the device cannot run", name, x, y, z);
    return {};
}

Extent group_limit(const Properties& device, VkPipelineStageFlags2 stages) {
    const auto& most = (stages & VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT) != 0
                           ? device.mesh_shader.maxTaskWorkGroupCount
                       : (stages & VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT) != 0
                           ? device.mesh_shader.maxMeshWorkGroupCount
                           : device.core.limits.maxComputeWorkGroupCount;
    return {most[0], most[1], most[2]};
}

std::string stem_of(std::string_view file) {
    return std::string(file.substr(0, file.rfind('.')));
}

} // namespace

Result<std::unique_ptr<Program>> Program::create(Store& store, std::span<const Source> sources,
                                                 List<Constant> constants, const Layout& root,
                                                 RayGroups rays) {
    auto program = std::make_unique<Program>(store, sources, constants, root);
    program->rays_ = std::move(rays);
    std::vector<std::shared_ptr<const Stage>> loaded;
    for (const Source& source : sources) {
        WEFT_SET(loaded.emplace_back(), program->load(source));
    }
    WEFT_SET(program->build_, program->link(std::move(loaded)));
    const std::scoped_lock lock(store.programs.mutex);
    store.programs.all.insert(program.get());
    return program;
}

Program::Program(Store& owner, std::span<const Source> sources, List<Constant> constants,
                 const Layout& layout)
    : store(owner), root(layout), name(stem_of(sources.back().shader.name)), stages(pipeline_stages(sources)),
      most_groups(group_limit(owner.context().properties(), stages)),
      constants_(constants.begin(), constants.end()) {
    if (const SlotChecks* checks = store.slot_checks())
        std::ranges::copy(checks->constants(), std::back_inserter(constants_));
    for (std::size_t index = 0; index < constants_.size(); ++index)
        constant_entries_.push_back(
            {constants_[index].id,
             static_cast<std::uint32_t>(index * sizeof(Constant) + offsetof(Constant, bits)),
             sizeof(Constant::bits)});
    specialisation_ = {count_of(constants_), constant_entries_.data(), constants_.size() * sizeof(Constant),
                       constants_.data()};
}

Program::~Program() {
    const std::scoped_lock lock(store.programs.mutex);
    store.programs.all.erase(this);
}

Result<std::shared_ptr<const Stage>> Program::load(const Source& source) const {
    const Shader& shader = source.shader;
    WEFT_SET(const spirv::Module module, spirv::reflect(shader, constants_));
    if (module.stage != source.stage)
        return fail(ErrorCode::invalid_shader, "shader '{}' is not a {} shader", shader.name,
                    info_of(source.stage).words);
    WEFT_TRY(check_needs(store.context(), shader.name, module));
    WEFT_TRY(spirv::check_root(shader.name, module, root));

    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = shader.code.size_bytes(),
                                        .pCode = shader.code.data()};
    WEFT_SET(auto handle, Stage::Module::make(store.vk(), "load shader", shader.name,
                                              store.vk().vkCreateShaderModule, &info));
    return std::make_shared<Stage>(std::string(shader.name), std::string(shader.set),
                                   std::string(shader.entry), source.stage, module.local_size,
                                   std::move(handle));
}

Result<std::unique_ptr<Build>> Program::link(std::vector<std::shared_ptr<const Stage>> loaded) const {
    auto build = std::make_unique<Build>();
    build->uid = store.next_uid();
    build->stages = std::move(loaded);
    build->local_size = build->stages[0]->local_size;
    if (stages == VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT) {
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = stage_infos(*build)[0],
                                               .layout = store.heap().pipeline_layout()};
        WEFT_SET(build->pipeline, OwnedPipeline::make(store.vk(), "compile pipeline", name,
                                                      store.vk().vkCreateComputePipelines,
                                                      store.pipeline_cache().handle(), 1U, &info));
    } else if (!rays_.all.empty()) {
        WEFT_TRY(compile_rays(*this, stage_infos(*build), rays_, *build));
    }
    if (build->pipeline.get() != VK_NULL_HANDLE)
        store.context().set_name(VK_OBJECT_TYPE_PIPELINE, build->pipeline.get(), name);
    return build;
}

std::vector<VkPipelineShaderStageCreateInfo> Program::stage_infos(const Build& build) const {
    std::vector<VkPipelineShaderStageCreateInfo> infos;
    infos.reserve(build.stages.size());
    for (const auto& stage : build.stages)
        infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                         .stage = stage->bit,
                         .module = stage->module.get(),
                         .pName = stage->entry.c_str(),
                         .pSpecializationInfo = constants_.empty() ? nullptr : &specialisation_});
    return infos;
}

Result<std::unique_ptr<Build>> Program::build_with(const Shader& replacement) const {
    std::vector<std::shared_ptr<const Stage>> loaded = build_->stages;
    for (auto& stage : loaded)
        if (stage->is_replaced_by(replacement)) {
            Shader successor = replacement;
            successor.set = stage->set;
            WEFT_SET(stage, load({successor, stage->bit}));
        }
    if (loaded == build_->stages) return nullptr;
    return link(std::move(loaded));
}

void Program::replace(std::unique_ptr<Build> build) {
    store.retire(std::exchange(build_, std::move(build)));
}

Result<VkPipeline> Program::variant(const VariantKey& key) const {
    if (const auto* known = build_->first_variants.find(key)) return known->second.get();
    const std::scoped_lock lock(build_->mutex);
    for (const auto& [known, pipeline] : build_->variants)
        if (known == key) return pipeline.get();
    WEFT_SET(OwnedPipeline pipeline, compile_graphics(*this, stage_infos(*build_), key));
    store.context().set_name(VK_OBJECT_TYPE_PIPELINE, pipeline.get(), name);
    build_->first_variants.offer(build_->variants.emplace_back(key, std::move(pipeline)));
    return build_->variants.back().second.get();
}

} // namespace weft::detail
