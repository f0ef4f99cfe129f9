#include "verify/scopes.hpp"

#include <algorithm>

namespace weft::plan::verifier {
namespace {

constexpr Stages top = VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT;
constexpr Stages indirect = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
constexpr Stages index_input = VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT;
constexpr Stages attribute_input = VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT;
constexpr Stages vertex = VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT;
constexpr Stages control = VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT;
constexpr Stages evaluation = VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT;
constexpr Stages geometry = VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT;
constexpr Stages task = VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT;
constexpr Stages mesh = VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT;
constexpr Stages early_tests = VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT;
constexpr Stages fragment = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
constexpr Stages late_tests = VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
constexpr Stages color_output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr Stages compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr Stages ray_tracing = VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR;
constexpr Stages build = VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
constexpr Stages transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
constexpr Stages host = VK_PIPELINE_STAGE_2_HOST_BIT;
constexpr Stages bottom = VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT;
constexpr Stages all_commands = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;

constexpr Stages pre_raster = vertex | control | evaluation | geometry | task | mesh;
constexpr Stages shaders = pre_raster | fragment | compute | ray_tracing;
constexpr Stages tests = early_tests | late_tests;
constexpr Stages graphics =
    indirect | index_input | attribute_input | pre_raster | tests | fragment | color_output;

/// Each in its logical order.
constexpr std::array<std::array<Stages, 11>, 4> pipelines{{
    {indirect, index_input, attribute_input, vertex, control, evaluation, geometry, early_tests, fragment,
     late_tests, color_output},
    {indirect, task, mesh, early_tests, fragment, late_tests, color_output},
    {indirect, compute},
    {indirect, ray_tracing},
}};

constexpr Accesses storage_read = VK_ACCESS_2_SHADER_STORAGE_READ_BIT;
constexpr Accesses storage_write = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;
constexpr Accesses sampled_read = VK_ACCESS_2_SHADER_SAMPLED_READ_BIT;
constexpr Accesses color_read = VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT;
constexpr Accesses color_write = VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;
constexpr Accesses depth_read = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
constexpr Accesses depth_write = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
constexpr Accesses structure_read = VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR;
constexpr Accesses structure_write = VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR;

constexpr Accesses all_writes = storage_write | color_write | depth_write | structure_write |
                                VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT |
                                VK_ACCESS_2_HOST_WRITE_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

/// Accesses, and the stages that can perform them.
constexpr auto performers = std::to_array<std::pair<Accesses, Stages>>({
    {VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT, indirect | build},
    {VK_ACCESS_2_INDEX_READ_BIT, index_input},
    {VK_ACCESS_2_SHADER_READ_BIT | structure_read, shaders | build},
    {sampled_read | storage_read | storage_write | VK_ACCESS_2_SHADER_WRITE_BIT, shaders},
    {color_read | color_write, color_output},
    {depth_read | depth_write, tests},
    {VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT, transfer | build},
    {structure_write, build},
    {VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_HOST_WRITE_BIT, host},
});

Stages without_groups(Stages stages) {
    constexpr auto groups = std::to_array<std::pair<Stages, Stages>>({
        {VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, graphics},
        {VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT, pre_raster},
        {VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT, index_input | attribute_input},
    });
    for (const auto& [group, members] : groups)
        if ((stages & group) != 0) stages = (stages & ~group) | members;
    return stages;
}

/// Adds, in each pipeline, the stages that `walk` meets after one of those named.
Stages extend(Stages stages, Stages means_all, auto walk) {
    if ((stages & (all_commands | means_all)) != 0) return ~host;
    const Stages named = without_groups(stages) & ~(top | bottom | host);
    Stages extended = named;
    for (const auto& pipeline : pipelines) {
        bool reached = false;
        for (std::size_t index = 0; index < pipeline.size(); ++index) {
            const Stages stage = walk(pipeline, index);
            reached = reached || (named & stage) != 0;
            if (reached) extended |= stage;
        }
    }
    return extended;
}

/// All that a route can do.
Touch route_of(const Use& use) {
    const Stages given = without_groups(use.stages);
    switch (use.access) {
    case Access::sampled: return {given, sampled_read};
    case Access::storage: return {given, storage_read, storage_write};
    case Access::color:
    case Access::resolve: return {color_output, color_read, color_write};
    case Access::depth: return {tests, depth_read, depth_write};
    case Access::indirect: return {indirect, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
    case Access::index: return {index_input, VK_ACCESS_2_INDEX_READ_BIT};
    case Access::transfer: return {transfer, VK_ACCESS_2_TRANSFER_READ_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
    case Access::acceleration: return {given, structure_read, structure_write};
    case Access::build_input: return {build, VK_ACCESS_2_SHADER_READ_BIT};
    case Access::any: break;
    }
    return {all_commands, VK_ACCESS_2_MEMORY_READ_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};
}

} // namespace

Touch touch_of(const Use& use, bool has_contents) {
    const bool loads = is_attachment(use.access) && use.effect == Effect::write && has_contents;
    Touch touch = route_of(use);
    if (!reads(use.effect) && !loads && use.access != Access::resolve) touch.read = 0;
    if (!writes(use.effect)) touch.write = 0;
    return touch;
}

Scope spelt_out(Scope scope) {
    auto& [stages, accesses] = scope;
    stages = without_groups(stages) | ((stages & all_commands) != 0 ? ~host : 0);
    if ((accesses & VK_ACCESS_2_MEMORY_READ_BIT) != 0) accesses |= ~all_writes;
    if ((accesses & VK_ACCESS_2_MEMORY_WRITE_BIT) != 0) accesses |= all_writes;
    if ((accesses & VK_ACCESS_2_SHADER_READ_BIT) != 0) accesses |= sampled_read | storage_read;
    if ((accesses & VK_ACCESS_2_SHADER_WRITE_BIT) != 0) accesses |= storage_write;
    return scope;
}

Stages with_earlier_stages(Stages source) {
    return extend(source, bottom, [](const auto& list, std::size_t index) { return list.rbegin()[index]; });
}

Stages with_later_stages(Stages destination) {
    return extend(destination, top, [](const auto& list, std::size_t index) { return list[index]; });
}

bool is_legal(Scope scope, Queue queue) {
    constexpr Stages everywhere = top | bottom | host | all_commands | transfer;
    constexpr std::array<Stages, queue_count> offered{
        ~0ULL, everywhere | indirect | compute | ray_tracing | build, everywhere};
    const Stages stages = spelt_out(scope).stages;
    return (scope.stages & ~offered[std::to_underlying(queue)]) == 0 &&
           std::ranges::all_of(performers, [&](const auto& entry) {
               return (scope.accesses & entry.first) == 0 || (stages & entry.second) != 0;
           });
}

} // namespace weft::plan::verifier
