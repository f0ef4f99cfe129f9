#include "verify/checks.hpp"

#include <functional>

namespace weft::plan::verifier {
namespace {

constexpr std::uint32_t most_mips = 32;

Result<> expect(bool holds, std::string_view what) {
    if (holds) return {};
    return fault("malformed {}", what);
}

bool inside(std::uint64_t first, std::uint64_t count, std::uint64_t size) {
    return first <= size && count <= size - first;
}

template <class Id, class T>
bool has(const Table<Id, T>& table, Id id) {
    return std::to_underlying(id) < table.size();
}

bool is_subresource(const Resource& image, Range mips, Range layers) {
    return image.kind == ResourceKind::image && mips.count > 0 && layers.count > 0 &&
           inside(mips.first, mips.count, std::min(image.mips, most_mips)) &&
           inside(layers.first, layers.count, image.layers);
}

/// The owners' slices follow one another and cover the whole list. An empty one may start anywhere.
bool tile(const auto& owners, auto slice_of, std::size_t size) {
    std::uint64_t next = 0;
    for (const auto& owner : owners) {
        const Slice slice = std::invoke(slice_of, owner);
        if (slice.count > 0 ? slice.first != next : slice.first > size) return false;
        next += slice.count;
    }
    return next == size;
}

Result<> check_frame(const FrameDescription& frame) {
    const auto in_range = [&](const Use& use) {
        if (!has(frame.resources, use.resource)) return false;
        const Resource& resource = frame.resources[use.resource];
        if (resource.kind == ResourceKind::image) return is_subresource(resource, use.mips, use.layers);
        return use.bytes.size > Bytes{} &&
               inside(use.bytes.offset.count, use.bytes.size.count, resource.size.count);
    };
    const auto uses = [](const Pass& pass) { return Slice{pass.first_use, pass.use_count}; };
    WEFT_TRY(expect(tile(frame.passes, uses, frame.uses.size()), "frame: the passes' uses"));
    WEFT_TRY(expect(std::ranges::all_of(frame.uses, in_range), "frame: a use's range"));
    return expect(std::has_single_bit(frame.limits.granularity.count), "frame: the granularity");
}

Result<> check_lists(const FrameDescription& frame, const Plan& plan) {
    WEFT_TRY(expect(plan.graph.live.size() == frame.passes.size() &&
                        plan.batch_of.size() == frame.passes.size() &&
                        plan.graph.contents.size() == frame.uses.size() &&
                        plan.placements.size() == frame.resources.size(),
                    "plan: its tables are for another frame"));
    WEFT_TRY(expect(tile(plan.submissions, &Submission::batches, plan.batches.size()),
                    "plan: the submissions' batches"));
    WEFT_TRY(expect(tile(plan.batches, &Batch::steps, plan.steps.size()), "plan: the batches' steps"));
    return expect(tile(plan.batches, &Batch::initialisations, plan.initialisations.size()),
                  "plan: the batches' initialisations");
}

Result<> check_submissions(const Plan& plan) {
    for (const SubmissionId id : plan.submissions.ids()) {
        const Submission& submission = plan.submissions[id];
        WEFT_TRY(expect(std::to_underlying(submission.queue) < queue_count && submission.batches.count > 0 &&
                            inside(submission.waits.first, submission.waits.count, plan.waits.size()),
                        "plan: a submission"));
        for (const SubmissionId awaited : submission.waits.of(plan.waits))
            if (awaited >= id || plan.submissions[awaited].queue == submission.queue)
                return fault("submission {} waits for {}, which is not an earlier one of another queue",
                             std::to_underlying(id), std::to_underlying(awaited));
        for (const Batch& batch : submission.batches.of(plan.batches))
            if (batch.queue != submission.queue)
                return fault("submission {} holds a batch of another queue", std::to_underlying(id));
    }
    return {};
}

Result<> check_ids(const FrameDescription& frame, const Plan& plan) {
    for (const Step& step : plan.steps) WEFT_TRY(expect(has(frame.passes, step.pass), "plan: a step"));
    for (const auto& [image, mips, layers, source, destination] : plan.initialisations)
        WEFT_TRY(expect(has(frame.resources, image) && is_subresource(frame.resources[image], mips, layers),
                        "plan: an initialisation"));
    for (const Placement& placement : plan.placements)
        WEFT_TRY(expect(placement.heap == no_heap || has(plan.heaps, placement.heap), "plan: a placement"));
    for (const auto [previous, next] : plan.handovers)
        WEFT_TRY(expect(has(frame.resources, previous) && has(frame.resources, next), "plan: a hand-over"));
    for (const auto& [earlier, later, earlier_use, later_use, hazard] : plan.graph.dependencies)
        WEFT_TRY(expect(
            earlier < later && has(frame.passes, later) &&
                (hazard == Hazard::fence || (has(frame.uses, earlier_use) && has(frame.uses, later_use))),
            "plan: a dependency"));
    return {};
}

} // namespace

Result<> check_structure(const FrameDescription& frame, const Plan& plan) {
    WEFT_TRY(check_frame(frame));
    WEFT_TRY(check_lists(frame, plan));
    WEFT_TRY(check_submissions(plan));
    return check_ids(frame, plan);
}

} // namespace weft::plan::verifier
