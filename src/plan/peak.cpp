#include <weft/plan.hpp>

#include <algorithm>

namespace weft::plan {

// With several queues, the batches are taken in the order of the list, which is one way in which they run.
Peak find_peak(const FrameDescription& frame, const Plan& plan) {
    struct Span {
        BatchId first = no_batch;
        BatchId last{};
    };
    Table<ResourceId, Span> spans(frame.resources.size());
    for (const Step& step : plan.steps) {
        const BatchId batch = plan.batch_of[step.pass];
        for (const Use& use : frame.uses_of(step.pass))
            if (!frame.resources[use.resource].imported)
                spans[use.resource] = {std::min(spans[use.resource].first, batch), batch};
    }

    const auto size_of = [&](ResourceId id) { return frame.resources[id].memory.size; };
    Table<BatchId, Bytes> born(plan.batches.size());
    Table<BatchId, Bytes> dying(plan.batches.size());
    for (const ResourceId id : spans.ids()) {
        if (spans[id].first == no_batch) continue;
        born[spans[id].first] += size_of(id);
        dying[spans[id].last] += size_of(id);
    }

    Peak peak;
    Bytes alive{};
    for (const BatchId batch : plan.batches.ids()) {
        alive += born[batch];
        if (alive > peak.bytes) peak = {.batch = batch, .bytes = alive};
        alive -= dying[batch];
    }
    for (const ResourceId id : spans.ids())
        if (spans[id].first <= peak.batch && peak.batch <= spans[id].last) peak.alive.push_back(id);
    std::ranges::stable_sort(peak.alive, std::greater{}, size_of);
    return peak;
}

} // namespace weft::plan
