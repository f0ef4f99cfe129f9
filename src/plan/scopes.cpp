#include "plan/scopes.hpp"

#include "plan/uses.hpp"

namespace weft::plan {
namespace {

// A resolve reads its source as a colour attachment, even if that is depth.
void add_resolve_reads(const FrameDescription& frame, PassId pass, Table<UseId, Scope>& scopes) {
    if (!std::ranges::contains(frame.uses_of(pass), Access::resolve, &Use::access)) return;
    for (const UseId use : use_ids(frame.passes[pass]))
        if (frame.uses[use].access == Access::depth || frame.uses[use].access == Access::color)
            scopes[use] |=
                {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT};
}

// Where writes of one pass overlap, dependencies name only the last, so that stands for those before it.
void merge_writes(const FrameDescription& frame, const Pass& pass, Table<ResourceId, UseId>& last_write,
                  Table<UseId, Scope>& scopes) {
    for (const UseId use : use_ids(pass)) {
        if (!writes(frame.uses[use].effect)) continue;
        const UseId previous = std::exchange(last_write[frame.uses[use].resource], use);
        if (previous != no_use && previous >= UseId{pass.first_use}) scopes[use] |= scopes[previous];
    }
}

} // namespace

VkPipelineStageFlags2 stages_of(Queue queue) {
    constexpr VkPipelineStageFlags2 transfer =
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    constexpr VkPipelineStageFlags2 compute = transfer | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT |
                                              VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                              VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR |
                                              VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR |
                                              VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_COPY_BIT_KHR;
    if (queue == Queue::graphics) return ~VkPipelineStageFlags2{};
    return queue == Queue::compute ? compute : transfer;
}

Scope scope_of(const Use& use) {
    const auto direct = [&](VkAccessFlags2 read, VkAccessFlags2 write) {
        return (reads(use.effect) ? read : 0) | (writes(use.effect) ? write : 0);
    };
    // An attachment whose contents survive is loaded.
    const auto attached = [&](VkAccessFlags2 read, VkAccessFlags2 write) {
        return (use.effect != Effect::overwrite ? read : 0) | (writes(use.effect) ? write : 0);
    };
    switch (use.access) {
    case Access::sampled: return {use.stages, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT};
    case Access::storage:
        return {use.stages,
                direct(VK_ACCESS_2_SHADER_STORAGE_READ_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT)};
    case Access::color:
        return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                attached(VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT)};
    case Access::depth:
        return {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                attached(VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                         VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)};
    case Access::resolve:
        return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    case Access::indirect:
        return {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
    case Access::index: return {VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT, VK_ACCESS_2_INDEX_READ_BIT};
    case Access::transfer:
        return {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                direct(VK_ACCESS_2_TRANSFER_READ_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT)};
    case Access::acceleration:
        return {use.stages, direct(VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR,
                                   VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)};
    case Access::build_input:
        return {VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR, VK_ACCESS_2_SHADER_READ_BIT};
    case Access::any:
        return {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                VK_ACCESS_2_MEMORY_READ_BIT | (writes(use.effect) ? VK_ACCESS_2_MEMORY_WRITE_BIT : 0)};
    }
    return {};
}

Table<UseId, Scope> find_scopes(const FrameDescription& frame) {
    Table<UseId, Scope> scopes(frame.uses.size());
    std::ranges::transform(frame.uses, scopes.begin(), scope_of);
    Table<ResourceId, UseId> last_write(frame.resources.size(), no_use);
    for (const PassId pass : frame.passes.ids()) {
        if (frame.passes[pass].kind == PassKind::raster) add_resolve_reads(frame, pass, scopes);
        merge_writes(frame, frame.passes[pass], last_write, scopes);
    }
    return scopes;
}

} // namespace weft::plan
