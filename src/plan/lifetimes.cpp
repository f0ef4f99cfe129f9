#include "plan/lifetimes.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

/// For each batch and queue, the last batch in the list that can start before that queue has finished
/// everything up to the batch.
Clocks find_stragglers(const Clocks& clocks) {
    Clocks stragglers(clocks.size());
    for (const BatchId batch : clocks.ids())
        for (std::size_t queue = 0; queue < queue_count; ++queue)
            stragglers[BatchId{clocks[batch][queue]}][queue] = std::to_underlying(batch);
    Clock latest{};
    for (Clock& straggler : stragglers)
        for (std::size_t queue = 0; queue < queue_count; ++queue)
            straggler[queue] = latest[queue] = std::max(latest[queue], straggler[queue]);
    return stragglers;
}

} // namespace

Lifetimes find_lifetimes(const TaskGraph& graph, const Plan& plan, const Clocks& clocks) {
    const Clocks stragglers = find_stragglers(clocks);
    Lifetimes lifetimes(graph.users.size(), {.born = {{~0U, ~0U, ~0U}}, .first = ~0U});
    for (const TaskId task : graph.tasks.ids()) {
        const Queue queue = graph.tasks[task].queue;
        const BatchId batch = plan.batch_of[graph.passes[task].front()];
        for (const ResourceId resource : graph.transients[task]) {
            Lifetime& lifetime = lifetimes[resource];
            for (std::size_t other = 0; other < queue_count; ++other)
                lifetime.born[other] = std::min(lifetime.born[other], clocks[batch][other]);
            lifetime.dead.at(queue) = std::max(lifetime.dead.at(queue), std::to_underlying(batch) + 1);
            lifetime.first = std::min(lifetime.first, std::to_underlying(batch));
            lifetime.last = std::max(lifetime.last, stragglers[batch].at(queue));
        }
    }
    return lifetimes;
}

} // namespace weft::plan
