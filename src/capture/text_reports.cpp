#include "capture/json.hpp"
#include "capture/words.hpp"

#include <weft/report.hpp>

#include <format>
#include <map>
#include <set>

namespace weft::capture {
namespace {

using namespace plan;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::format("{} {}", count, count == 1 ? one : many);
}

std::string batches_line(const Plan& plan) {
    std::string queues;
    for (const auto& [word, queue] : queue_words)
        if (const auto count = std::ranges::count(plan.batches, queue, &Batch::queue); count > 0)
            queues += std::format(", {} on {}", count, word);
    return std::format("{} in {}{}", plan.batches.size(),
                       counted(plan.submissions.size(), "submission", "submissions"), queues);
}

std::string peak_lines(const FrameDescription& frame, const Plan& plan) {
    constexpr std::size_t listed = 5;
    const Peak peak = find_peak(frame, plan);
    if (peak.alive.empty()) return {};
    const Names names = unique_names(frame);
    std::string out =
        std::format("peak     {} in {} at batch {}\n", to_string(peak.bytes),
                    counted(peak.alive.size(), "resource", "resources"), std::to_underlying(peak.batch));
    for (const ResourceId id : std::span(peak.alive).first(std::min(listed, peak.alive.size())))
        out += std::format("{:>19}  {}\n", to_string(frame.resources[id].memory.size),
                           printable(names.resources[id]));
    if (peak.alive.size() > listed)
        out += std::format("{:19}  and {} more\n", "", peak.alive.size() - listed);
    return out;
}

/// For inside quotes. Graphviz gives a meaning to backslashes and to HTML entities there.
std::string dot_text(std::string_view text) {
    std::string out;
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') out += '\\';
        out += c;
        if (c == '&') out += "amp;";
    }
    return out;
}

void write_nodes(std::string& out, const FrameDescription& frame, const Plan& plan, const Names& names) {
    constexpr std::array<std::string_view, queue_count> fills{"#dbe7fb", "#d9f2e3", "#fdebd0"};
    for (const PassId id : frame.passes.ids()) {
        const Queue queue = frame.passes[id].queue;
        out += std::format(R"(  p{} [label="{}\n)", std::to_underlying(id), dot_text(names.passes[id]));
        if (plan.graph.live[id])
            out += std::format("{}, batch {}\", fillcolor=\"{}\"];\n", word_for(queue_words, queue),
                               std::to_underlying(plan.batch_of[id]), fills[std::to_underlying(queue)]);
        else
            out += "culled\", style=\"rounded,dashed\", color=gray50, fontcolor=gray50];\n";
    }
}

void write_edges(std::string& out, const FrameDescription& frame, const Plan& plan, const Names& names) {
    struct Edge {
        std::set<ResourceId> resources;
        bool carries_data = false;
    };
    std::map<std::pair<PassId, PassId>, Edge> edges;
    for (const Dependency& dependency : plan.graph.dependencies) {
        Edge& edge = edges[{dependency.earlier, dependency.later}];
        if (dependency.hazard != Hazard::fence)
            edge.resources.insert(frame.uses[dependency.later_use].resource);
        edge.carries_data |= dependency.hazard == Hazard::read_after_write;
    }
    for (const auto& [passes, edge] : edges) {
        std::string label;
        for (const ResourceId id : edge.resources)
            label.append(label.empty() ? "" : "\\n").append(dot_text(names.resources[id]));
        out +=
            std::format("  p{} -> p{} [label=\"{}\"{}];\n", std::to_underlying(passes.first),
                        std::to_underlying(passes.second), label, edge.carries_data ? "" : ", style=dashed");
    }
}

} // namespace

std::string summary(const FrameDescription& frame, const Plan& plan) {
    std::string out = frame.name.empty() ? "" : std::format("frame    {}\n", printable(frame.name));
    out += std::format("passes   {} live, {} culled\n", plan.steps.size(),
                       frame.passes.size() - plan.steps.size());
    out += std::format("batches  {}\n", batches_line(plan));
    out += std::format("memory   {} in {}; {} without aliasing\n", to_string(plan.bytes),
                       counted(plan.heaps.size(), "heap", "heaps"), to_string(plan.unaliased_bytes));
    return out + peak_lines(frame, plan);
}

std::string dot_graph(const FrameDescription& frame, const Plan& plan) {
    const Names names = unique_names(frame);
    std::string out = std::format(R"(digraph frame {{
  graph [label="{}", labelloc=t, fontname=Helvetica];
  node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11];
  edge [color=gray40, fontname=Helvetica, fontsize=9];
)",
                                  dot_text(frame.name));
    write_nodes(out, frame, plan, names);
    write_edges(out, frame, plan, names);
    return out + "}\n";
}

std::string printable(std::string_view text) {
    std::string out;
    for (const char c : json::valid_utf8(text)) {
        const auto byte = static_cast<unsigned char>(c);
        // U+0080 to U+009F are controls too.
        const bool upper_control = out.ends_with('\xC2') && byte < 0xA0;
        if (upper_control) out.pop_back();
        if (upper_control || byte < 0x20 || byte == 0x7F)
            out += std::format("\\x{:02x}", byte);
        else
            out += c;
    }
    return out;
}

} // namespace weft::capture
