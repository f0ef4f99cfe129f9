// The time that `make_plan` takes, from the frame's description to the finished plan.
#include "plan/frames.hpp"

#include <weft/plan.hpp>

#include <benchmark/benchmark.h>

namespace weft::plan {
namespace {

using Generator = FrameDescription (*)(std::uint32_t passes);

FrameDescription tangled(std::uint32_t passes) {
    return tangled_frame(passes);
}
FrameDescription tangled_two_queues(std::uint32_t passes) {
    return tangled_frame(passes, 1, true);
}
FrameDescription views(std::uint32_t passes) {
    return views_frame(passes / passes_per_view);
}
FrameDescription views_interleaved(std::uint32_t passes) {
    return views_frame(passes / passes_per_view, true);
}

void measure(benchmark::State& state, Generator generate, Goal goal) {
    const FrameDescription frame = generate(static_cast<std::uint32_t>(state.range()));
    Result<Plan> plan;
    for ([[maybe_unused]] const auto iteration : state) {
        plan = make_plan(frame, {.goal = goal});
        if (!plan) return state.SkipWithError(plan.error().message);
    }
    state.counters["passes"] = static_cast<double>(plan->steps.size());
    state.counters["batches"] = static_cast<double>(plan->batches.size());
    state.counters["MiB"] = static_cast<double>(plan->bytes.count) / static_cast<double>((1_MiB).count);
}

void register_all() {
    constexpr std::array<std::pair<const char*, Goal>, 3> goals{
        {{"balanced", Goal::balanced}, {"fastest", Goal::fastest}, {"smallest", Goal::smallest}}};
    constexpr std::array<std::pair<const char*, Generator>, 8> shapes{{
        {"chain", chain_frame},
        {"wide", wide_frame},
        {"nested", nested_frame},
        {"sliced", sliced_frame},
        {"tangled", tangled},
        {"tangled_two_queues", tangled_two_queues},
        {"views", views},
        {"views_interleaved", views_interleaved},
    }};
    for (const auto& [goal_name, goal] : goals)
        for (const auto& [shape, generate] : shapes)
            for (const int passes : {65, 1'000, 10'000, 100'000})
                benchmark::RegisterBenchmark(std::string(goal_name) + "/" + shape, measure, generate, goal)
                    ->Arg(passes)
                    ->Unit(benchmark::kMicrosecond);
}

} // namespace
} // namespace weft::plan

int main(int argc, char** argv) {
    weft::plan::register_all();
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
