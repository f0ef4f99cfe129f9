#include "plan/tenancies.hpp"

#include "plan/uses.hpp"

namespace weft::plan {
namespace {

void add_use(Tenancy& tenancy, BatchId batch, Scope scope, const Use& use, const Resource& resource) {
    tenancy.first_batch = std::min(tenancy.first_batch, batch);
    // A read follows a write of its own frame, so it is the first only within a rendering scope.
    if (batch == tenancy.first_batch || (writes(use.effect) && !tenancy.filled)) tenancy.entry |= scope;
    if (writes(use.effect) && covers_whole(use, resource)) {
        tenancy.filled = true;
        if (tenancy.reads.batch < batch) tenancy.reads = {};
        if (tenancy.writes.batch < batch) tenancy.writes = {};
    }
    Work& work = writes(use.effect) ? tenancy.writes : tenancy.reads;
    work.batch = batch;
    work.scope |= without_reads(scope);
}

} // namespace

FrameUses survey_uses(const FrameDescription& frame, const Table<UseId, Scope>& scopes, const Plan& plan) {
    FrameUses uses;
    for (const Step& step : plan.steps) {
        const BatchId batch = plan.batch_of[step.pass];
        QueueUses& queue = uses[std::to_underlying(plan.batches[batch].queue)];
        if (queue.first_batch == no_batch) {
            queue.first_batch = batch;
            queue.tenancies.resize(frame.resources.size());
        }
        for (const UseId id : use_ids(frame.passes[step.pass])) {
            const Use& use = frame.uses[id];
            const Resource& resource = frame.resources[use.resource];
            queue.everything |= scopes[id];
            if (!resource.imported) add_use(queue.tenancies[use.resource], batch, scopes[id], use, resource);
        }
    }
    return uses;
}

std::array<BatchId, queue_count> find_starts(const FrameUses& uses, const Clocks& clocks,
                                             ResourceId resource) {
    std::array<BatchId, queue_count> firsts{};
    for (std::size_t queue = 0; queue < queue_count; ++queue)
        firsts[queue] =
            uses[queue].tenancies.empty() ? no_batch : uses[queue].tenancies[resource].first_batch;

    std::array<BatchId, queue_count> starts = firsts;
    for (BatchId& start : starts)
        for (std::size_t other = 0; other < queue_count && start != no_batch; ++other)
            if (std::to_underlying(firsts[other]) < clocks[start][other]) start = no_batch;
    return starts;
}

} // namespace weft::plan
