#include "base/fail.hpp"
#include "plan/analyse.hpp"
#include "plan/barriers.hpp"
#include "plan/goals.hpp"
#include "plan/place.hpp"

namespace weft::plan {
namespace {

std::unexpected<Error> over_budget(const FrameDescription& frame, const Plan& plan, Bytes budget) {
    constexpr std::size_t most_named = 16;
    const Peak peak = find_peak(frame, plan);
    std::string alive;
    for (const ResourceId id : std::span(peak.alive).first(std::min(peak.alive.size(), most_named))) {
        const Resource& resource = frame.resources[id];
        if (!alive.empty()) alive += ", ";
        alive += "'" + resource.name + "' (" + to_string(resource.memory.size) + ")";
    }
    if (peak.alive.size() > most_named)
        alive += " and " + std::to_string(peak.alive.size() - most_named) + " more";
    return fail(ErrorCode::over_budget,
                "the least memory reached is {} ({} bytes), over the budget of {}; alive at the peak: {}",
                to_string(plan.bytes), plan.bytes.count, to_string(budget), alive);
}

Sharing sharing_for(const PlanOptions& options) {
    if (options.shuffle_seed) return Sharing::none;
    return options.goal == Goal::declared ? Sharing::neighbours : Sharing::any;
}

} // namespace

Result<Graph> analyse(const FrameDescription& frame) {
    WEFT_TRY(check_uses(frame));
    Graph graph;
    graph.live.resize(frame.passes.size());
    graph.contents.resize(frame.uses.size());
    cull(frame, graph);
    WEFT_TRY(find_dependencies(frame, graph));
    return graph;
}

Result<Plan> make_plan(const FrameDescription& frame, Graph graph, const PlanOptions& options) {
    WEFT_TRY(check_memory(frame, graph));
    const TaskGraph tasks = make_tasks(frame, graph, sharing_for(options));
    auto [plan, clocks] = choose_layout(frame, tasks, options);
    if (!options.alias) place(frame, tasks, clocks, {.alias = false}, plan);
    if (options.budget && plan.bytes > *options.budget) return over_budget(frame, plan, *options.budget);
    add_barriers(frame, graph, clocks, plan);
    plan.graph = std::move(graph);
    return std::move(plan);
}

Result<Plan> make_plan(const FrameDescription& frame, const PlanOptions& options) {
    WEFT_SET(Graph graph, analyse(frame));
    return make_plan(frame, std::move(graph), options);
}

} // namespace weft::plan
