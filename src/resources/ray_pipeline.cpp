#include "resources/ray_pipeline.hpp"

#include "base/fail.hpp"
#include "resources/store.hpp"

#include <weft/ray_tracing.hpp>

#include <cstring>

namespace weft::detail {
namespace {

/// A record holds a handle and nothing else, since data comes through the root.
Result<> write_binding_table(const Program& program, const RayGroups& groups, Build& build) {
    Store& store = program.store;
    const auto& device = store.context().properties().ray_tracing;
    const std::uint32_t count = count_of(groups.all);
    std::vector<std::byte> handles(std::size_t{count} * device.shaderGroupHandleSize);
    WEFT_TRY(check(store.vk().vkGetRayTracingShaderGroupHandlesKHR(store.vk().device, build.pipeline.get(), 0,
                                                                   count, handles.size(), handles.data()),
                   "get the shader handles of", program.name));

    const Bytes stride =
        align_up(Bytes{device.shaderGroupHandleSize}, Bytes{device.shaderGroupBaseAlignment});
    const BufferSpec spec{.size = stride * count,
                          .usage = VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                                   VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                          .alignment = Bytes{device.shaderGroupBaseAlignment}};
    WEFT_SET(build.binding_table, BufferState::create(store, program.name, spec, {MemoryKind::upload}));
    for (std::size_t group = 0; group < count; ++group)
        std::memcpy(build.binding_table->mapped() + (stride * group).count,
                    &handles[group * device.shaderGroupHandleSize], device.shaderGroupHandleSize);

    const auto region = [&](std::uint32_t first, std::uint32_t records) {
        if (records == 0) return VkStridedDeviceAddressRegionKHR{};
        return VkStridedDeviceAddressRegionKHR{build.binding_table->address + (stride * first).count,
                                               stride.count, (stride * records).count};
    };
    build.binding_regions = {region(count - 1, 1), region(0, groups.misses),
                             region(groups.misses, count - 1 - groups.misses)};
    return build.binding_table->flush({{}, spec.size});
}

} // namespace

Result<> compile_rays(const Program& program, std::span<const VkPipelineShaderStageCreateInfo> stages,
                      const RayGroups& groups, Build& build) {
    const Store& store = program.store;
    const VkRayTracingPipelineCreateInfoKHR info{.sType =
                                                     VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = count_of(stages),
                                                 .pStages = stages.data(),
                                                 .groupCount = count_of(groups.all),
                                                 .pGroups = groups.all.data(),
                                                 .maxPipelineRayRecursionDepth = groups.max_depth,
                                                 .layout = store.heap().pipeline_layout()};
    WEFT_SET(build.pipeline,
             OwnedPipeline::make(store.vk(), "compile pipeline", program.name,
                                 store.vk().vkCreateRayTracingPipelinesKHR, VkDeferredOperationKHR{},
                                 store.pipeline_cache().handle(), 1U, &info));
    return write_binding_table(program, groups, build);
}

Result<std::shared_ptr<Program>> make_ray_tracing(Store& store, const RayTracingInfo& info,
                                                  const Layout& root) {
    const Context& context = store.context();
    if (!context.features().ray_tracing.rayTracingPipeline)
        return fail(ErrorCode::missing_feature,
                    "shader '{}' needs rayTracingPipeline, which the device lacks", info.generate.name);
    if (const std::uint32_t most = context.properties().ray_tracing.maxRayRecursionDepth;
        info.max_depth > most)
        return fail(ErrorCode::limit_exceeded, "rays from '{}' may nest at most {} deep", info.generate.name,
                    most);

    std::vector<Program::Source> sources;
    RayGroups groups{.misses = count_of(info.miss), .max_depth = info.max_depth};
    const auto add = [&](const Shader& shader, VkShaderStageFlagBits stage) {
        sources.push_back({shader, stage});
        return count_of(sources) - 1;
    };
    const auto add_optional = [&](const Shader& shader, VkShaderStageFlagBits stage) {
        return shader.code.empty() ? VK_SHADER_UNUSED_KHR : add(shader, stage);
    };
    const auto add_group = [&](VkRayTracingShaderGroupTypeKHR type, std::uint32_t general,
                               const HitGroup& hit = {}) {
        groups.all.push_back({VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr, type,
                              general, add_optional(hit.closest_hit, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR),
                              add_optional(hit.any_hit, VK_SHADER_STAGE_ANY_HIT_BIT_KHR),
                              add_optional(hit.intersection, VK_SHADER_STAGE_INTERSECTION_BIT_KHR)});
    };
    for (const Shader& miss : info.miss)
        add_group(VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, add(miss, VK_SHADER_STAGE_MISS_BIT_KHR));
    for (const HitGroup& hit : info.hit)
        add_group(hit.intersection.code.empty() ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                                : VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR,
                  VK_SHADER_UNUSED_KHR, hit);
    add_group(VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
              add(info.generate, VK_SHADER_STAGE_RAYGEN_BIT_KHR));

    WEFT_SET(auto program, Program::create(store, sources, info.constants, root, std::move(groups)));
    return store.share(std::move(program));
}

} // namespace weft::detail
