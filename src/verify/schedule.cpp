#include "verify/checks.hpp"

#include <ranges>

namespace weft::plan::verifier {
namespace {

bool can_share_rendering(const FrameDescription& frame, PassId first, PassId second) {
    const auto shares = [&](PassId id) {
        return frame.passes[id].kind == PassKind::raster && !frame.passes[id].own_rendering;
    };
    const auto attachments = [&](PassId id) {
        return frame.uses_of(id) |
               std::views::filter([](const Use& use) { return is_attachment(use.access); });
    };
    const auto view = [](const Use& use) {
        return std::tuple(use.resource, use.access, use.mips, use.layers);
    };
    return first < second && shares(first) && shares(second) && !attachments(first).empty() &&
           std::ranges::equal(attachments(first), attachments(second), {}, view, view);
}

Result<> check_masks(const Plan& plan, BatchId id) {
    const Batch& batch = plan.batches[id];
    const auto legal = [&](const Initialisation& transition) {
        return is_legal({transition.source_stages}, batch.queue) &&
               is_legal(transition.destination, batch.queue);
    };
    if (is_legal(batch.barrier.source, batch.queue) && is_legal(batch.barrier.destination, batch.queue) &&
        std::ranges::all_of(batch.initialisations.of(plan.initialisations), legal))
        return {};
    return fault("a barrier of batch {} has a stage that its queue lacks, or an access without its stage",
                 std::to_underlying(id));
}

Result<> check_steps(const FrameDescription& frame, const Plan& plan, BatchId id,
                     Table<PassId, BatchId>& batch_of) {
    const Step* previous = nullptr;
    for (const Step& step : plan.batches[id].steps.of(plan.steps)) {
        const Pass& pass = frame.passes[step.pass];
        if (std::exchange(batch_of[step.pass], id) != no_batch)
            return fault("pass '{}' runs twice", pass.name);
        if (pass.queue != plan.batches[id].queue)
            return fault("pass '{}' is on a queue that it did not ask for", pass.name);
        if (step.continues_rendering && !(previous && can_share_rendering(frame, previous->pass, step.pass)))
            return fault("pass '{}' continues a rendering scope that it cannot share", pass.name);
        previous = &step;
    }
    return {};
}

Result<> check_edges(const Pass& pass, BatchId batch, Slice batches) {
    if (pass.waits && batch != BatchId{batches.first})
        return fault("pass '{}' waits, but its batch does not start a submission", pass.name);
    if (pass.signals && batch != BatchId{batches.first + batches.count - 1})
        return fault("pass '{}' signals, but its batch does not end a submission", pass.name);
    return {};
}

} // namespace

Result<> check_schedule(const FrameDescription& frame, const Plan& plan) {
    Table<PassId, BatchId> batch_of(frame.passes.size(), no_batch);
    for (const BatchId id : plan.batches.ids()) {
        WEFT_TRY(check_masks(plan, id));
        WEFT_TRY(check_steps(frame, plan, id, batch_of));
    }
    for (const PassId id : frame.passes.ids()) {
        const std::string& name = frame.passes[id].name;
        if (plan.graph.live[id] != (batch_of[id] != no_batch))
            return fault("pass '{}' is {}", name,
                         plan.graph.live[id] ? "live, but never runs" : "culled, but runs");
        if (plan.batch_of[id] != batch_of[id])
            return fault("pass '{}' is listed under the wrong batch", name);
    }
    return {};
}

Result<> check_fences(const FrameDescription& frame, const Plan& plan, const Timeline& timeline) {
    const auto check_order = [&](PassId earlier, PassId later) -> Result<> {
        const Position from = timeline.position(plan.batch_of[earlier]);
        const Position to = timeline.position(plan.batch_of[later]);
        // A submission waits as it starts and signals as it ends.
        const bool holds_up = frame.passes[earlier].signals && frame.passes[later].waits;
        if (from.queue == to.queue ? from.rank + (holds_up ? 1 : 0) <= to.rank : timeline.awaited(from, to))
            return {};
        return fault("passes '{}' and '{}' wait or signal, but are not submitted in that order",
                     frame.passes[earlier].name, frame.passes[later].name);
    };
    std::optional<PassId> last_signal;
    std::vector<PassId> waits_since;
    for (const PassId id : frame.passes.ids()) {
        const Pass& pass = frame.passes[id];
        if (!plan.graph.live[id] || !(pass.waits || pass.signals)) continue;
        const SubmissionId submission{timeline.position(plan.batch_of[id]).rank - 1};
        WEFT_TRY(check_edges(pass, plan.batch_of[id], plan.submissions[submission].batches));
        if (last_signal) WEFT_TRY(check_order(*last_signal, id));
        if (pass.signals) {
            for (const PassId waiting : std::exchange(waits_since, {})) WEFT_TRY(check_order(waiting, id));
            last_signal = id;
        } else {
            waits_since.push_back(id);
        }
    }
    return {};
}

} // namespace weft::plan::verifier
