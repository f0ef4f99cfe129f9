// A plan's order as files and reports give it: between batches, not submissions.
#pragma once

#include <weft/plan.hpp>

#include <utility>

namespace weft::capture {

struct Predecessors {
    plan::BatchId on_queue = plan::no_batch; ///< The one just before.
    std::uint32_t count_on_queue = 0;
    std::vector<plan::BatchId> awaited{}; ///< On other queues.
};

inline Table<plan::BatchId, Predecessors> find_predecessors(const plan::Plan& plan) {
    Table<plan::BatchId, Predecessors> all;
    std::array<Predecessors, queue_count> next{};
    for (const plan::BatchId id : plan.batches.ids()) {
        Predecessors& upcoming = next[std::to_underlying(plan.batches[id].queue)];
        all.add(std::exchange(upcoming, {id, upcoming.count_on_queue + 1}));
    }
    for (const plan::Submission& submission : plan.submissions) {
        for (const plan::SubmissionId awaited : submission.waits.of(plan.waits)) {
            const auto [first, count] = plan.submissions[awaited].batches;
            all[plan::BatchId{submission.batches.first}].awaited.push_back(plan::BatchId{first + count - 1});
        }
    }
    return all;
}

} // namespace weft::capture
