// Records a stretch of a plan. This is the one place that emits a frame's barriers.
#include "execute/pass_recorder.hpp"

namespace weft::detail {
namespace {

/// Vulkan lets a barrier order execution alone, but NVIDIA's driver 580 then lets a fill overtake the reads
/// before it. Naming a write on both sides makes it wait.
plan::Barrier with_accesses(plan::Barrier barrier) {
    auto& [source, destination] = barrier;
    if (source.accesses == 0) source.accesses = VK_ACCESS_2_MEMORY_WRITE_BIT;
    if ((destination.stages & transfers.stages) != 0) destination.accesses |= VK_ACCESS_2_TRANSFER_WRITE_BIT;
    if (destination.accesses == 0) destination.accesses = VK_ACCESS_2_MEMORY_WRITE_BIT;
    return barrier;
}

/// The barrier is global; a driver that does better with image barriers would get them here. Initialisations
/// follow in another call: they may depend on it, and NVIDIA's driver 580 can lose a global barrier that
/// shares a call with them.
void record_batch_barrier(const LiveFrame& frame, const plan::Batch& batch, VkCommandBuffer commands) {
    const Vulkan& vk = frame.declaration.store().vk();
    if (!batch.barrier.empty()) {
        const auto [source, destination] = with_accesses(batch.barrier);
        record_barrier(vk, commands, source.stages, source.accesses, destination.stages,
                       destination.accesses);
    }

    std::array<VkImageMemoryBarrier2, 16> images;
    VkDependencyInfo call{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .pImageMemoryBarriers = images.data()};
    const auto starts = batch.initialisations.of(frame.cached.plan().initialisations);
    for (const plan::Initialisation& start : starts) {
        images[call.imageMemoryBarrierCount++] = image_barrier(
            static_cast<const ImageState&>(frame.cached.state(start.image)), {start.mips, start.layers}, {},
            with_accesses({{start.source_stages}, start.destination}));
        if (call.imageMemoryBarrierCount < images.size() && &start != &starts.back()) continue;
        vk.vkCmdPipelineBarrier2(commands, &call);
        call.imageMemoryBarrierCount = 0;
    }
}

/// Shows the pass's name in debuggers.
class Label {
public:
    Label(const Context& context, VkCommandBuffer commands, const std::string& name)
        : context_(context), commands_(commands) {
        const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                         .pLabelName = name.c_str()};
        if (context_.handles().debug_utils) context_.vk.vkCmdBeginDebugUtilsLabelEXT(commands_, &label);
    }
    Label(const Label&) = delete;
    ~Label() {
        if (context_.handles().debug_utils) context_.vk.vkCmdEndDebugUtilsLabelEXT(commands_);
    }

private:
    const Context& context_;
    VkCommandBuffer commands_;
};

} // namespace

Result<> record_stretch(const LiveFrame& frame, StepRange steps, const Table<PassId, RootRegion>& regions,
                        VkCommandBuffer commands, std::vector<Outsider>& outsiders) {
    const Store& store = frame.declaration.store();
    const plan::Plan& plan = frame.cached.plan();
    const auto is_continued = [&](std::uint32_t step) {
        return step + 1 < steps.end && plan.steps[step + 1].continues_rendering;
    };
    const auto last_in_scope = [&](std::uint32_t step) -> const PassRecord* {
        if (plan.steps[step].continues_rendering) return nullptr;
        while (is_continued(step)) ++step;
        return frame.declaration.passes[plan.steps[step].pass];
    };

    const FrameChecks& checks = frame.slot.checks;
    StretchState shared{commands, {store, commands}, {frame.slot.data, frame.data_mutex}, outsiders};
    for (std::uint32_t step = steps.begin; step < steps.end; ++step) {
        const PassId id = plan.steps[step].pass;
        const plan::Batch& batch = plan.batches[plan.batch_of[id]];
        if (step == batch.steps.first) record_batch_barrier(frame, batch, commands);

        if (checks.is_running()) checks.record_before(commands, frame.cached, id);
        const Label label(store.context(), commands, frame.cached.description().passes[id].name);
        frame.slot.timer.record(commands, batch.queue, id, false);
        PassRecorder recorder(frame, *frame.declaration.passes[id], last_in_scope(step), shared);
        WEFT_TRY(recorder.record(frame.roots + regions[id].offset.count));
        if (recorder.renders() && !is_continued(step)) store.vk().vkCmdEndRendering(commands);
        frame.slot.timer.record(commands, batch.queue, id, true);
        if (checks.is_running()) checks.record_after(commands, id);
    }

    const plan::Slice last_steps = plan.submissions[steps.submission].batches.of(plan.batches).back().steps;
    if (steps.end == last_steps.first + last_steps.count && frame.cached.writes_for_host(steps.submission))
        record_barrier(store.vk(), commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                       VK_ACCESS_2_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    return {};
}

} // namespace weft::detail
