#include "capture/json.hpp"
#include "capture/predecessors.hpp"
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

void write_batches(std::string& out, const Plan& plan, Queue queue, const Names& names) {
    const Table<BatchId, Predecessors> predecessors = find_predecessors(plan);
    json::List batches(out += '[', "\n    ");
    for (const BatchId id : plan.batches.ids()) {
        if (plan.batches[id].queue != queue) continue;
        json::List passes(batches.next() += std::format(R"({{"id":{},"passes":[)", std::to_underlying(id)));
        for (const Step& step : plan.batches[id].steps.of(plan.steps))
            passes.next() += json::quote(names.passes[step.pass]);
        if (!predecessors[id].awaited.empty()) {
            json::List waits(out += R"(],"waits":[)");
            for (const BatchId awaited : predecessors[id].awaited)
                waits.next() += std::format(R"({{"queue":"{}","batch":{}}})",
                                            word_for(queue_words, plan.batches[awaited].queue),
                                            predecessors[awaited].count_on_queue);
        }
        out += "]}";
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
