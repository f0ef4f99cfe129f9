#include "capture/json.hpp"
#include "capture/words.hpp"

#include <weft/capture.hpp>

#include <format>

namespace weft::capture {
namespace {

using namespace plan;

void write_heaps(std::string& out, const Plan& plan) {
    json::List heaps(out += ",\n\"heaps\":[", "\n  ");
    for (const Heap& heap : plan.heaps)
        heaps.next() += std::format(R"({{"size":{},"alignment":{},"type_bits":{},"dedicated":{}}})",
                                    heap.size.count, heap.alignment.count, heap.type_bits, heap.dedicated);
    out += ']';
}

void write_placements(std::string& out, const Plan& plan, const Names& names) {
    json::List placements(out += ",\n\"placements\":[", "\n  ");
    for (const ResourceId id : plan.placements.ids())
        if (const auto [heap, offset] = plan.placements[id]; heap != no_heap)
            placements.next() +=
                std::format(R"({{"resource":{},"heap":{},"offset":{}}})", json::quote(names.resources[id]),
                            std::to_underlying(heap), offset.count);
    out += ']';
}

/// For each submission, the number of batches that its queue has had by its end.
Table<SubmissionId, std::uint32_t> count_batches(const Plan& plan) {
    Table<SubmissionId, std::uint32_t> totals;
    std::array<std::uint32_t, queue_count> counts{};
    for (const Submission& submission : plan.submissions)
        totals.add(counts[std::to_underlying(submission.queue)] += submission.batches.count);
    return totals;
}

void write_waits(std::string& out, const Plan& plan, const Submission& submission,
                 const Table<SubmissionId, std::uint32_t>& totals) {
    if (submission.waits.count == 0) return;
    json::List waits(out += R"(,"waits":[)");
    for (const SubmissionId awaited : submission.waits.of(plan.waits))
        waits.next() +=
            std::format(R"({{"queue":"{}","batch":{}}})",
                        word_for(queue_words, plan.submissions[awaited].queue), totals[awaited] - 1);
    out += ']';
}

void write_batches(std::string& out, const Plan& plan, Queue queue, const Names& names) {
    const Table<SubmissionId, std::uint32_t> totals = count_batches(plan);
    json::List batches(out += '[', "\n    ");
    for (const Submission& submission : plan.submissions) {
        if (submission.queue != queue) continue;
        bool first = true;
        for (const Batch& batch : submission.batches.of(plan.batches)) {
            json::List passes(batches.next() += R"({"passes":[)");
            for (const Step& step : batch.steps.of(plan.steps))
                passes.next() += json::quote(names.passes[step.pass]);
            out += ']';
            if (std::exchange(first, false)) write_waits(out, plan, submission, totals);
            out += '}';
        }
    }
    out += ']';
}

void write_queues(std::string& out, const Plan& plan, const Names& names) {
    json::List queues(out += ",\n\"queues\":{", "\n  ");
    for (const auto& [word, queue] : queue_words)
        if (queue == Queue::graphics || std::ranges::contains(plan.submissions, queue, &Submission::queue))
            write_batches(queues.next() += json::quote(word) + ':', plan, queue, names);
    out += '}';
}

void write_culled(std::string& out, const Plan& plan, const Names& names) {
    json::List culled(out += ",\n\"culled\":[");
    for (const PassId id : plan.batch_of.ids())
        if (plan.batch_of[id] == no_batch) culled.next() += json::quote(names.passes[id]);
    out += ']';
}

} // namespace

std::string plan_json(const FrameDescription& frame, const Plan& plan) {
    const Names names = unique_names(frame);
    std::string out = std::format(R"({{"version":{})", file_version);
    write_heaps(out, plan);
    write_placements(out, plan, names);
    write_queues(out, plan, names);
    write_culled(out, plan, names);
    out += "}\n";
    return out;
}

} // namespace weft::capture
