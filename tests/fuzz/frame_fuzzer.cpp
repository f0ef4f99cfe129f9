// libFuzzer target: any frame is refused, or survives its file and gets a plan that verifies.
#include <weft/random_frame.hpp>
#include <weft/report.hpp>

#include <cstdio>
#include <cstdlib>

namespace weft::plan {
namespace {

template <class T>
T must(Result<T> result, const FrameDescription& frame) {
    if (!result) {
        std::fprintf(stderr, "%s\n%s", result.error().message.c_str(), capture::frame_json(frame).c_str());
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

void edit(FrameDescription& frame, std::uint8_t place, std::uint8_t field, std::uint8_t value) {
    Use& use = frame.uses.at(place % frame.uses.size());
    Pass& pass = frame.passes.at(place % frame.passes.size());
    switch (field % 12) {
    case 0: use = frame.uses.at(value % frame.uses.size()); break;
    case 1: use.access = static_cast<Access>(value % (std::to_underlying(Access::any) + 1)); break;
    case 2: use.effect = static_cast<Effect>(value % 4); break;
    case 3: use.stages = 1ULL << value % 64; break;
    case 4: use.mips = {value % 4U, value / 4U % 4}; break;
    case 5: use.layers = {value % 4U, value / 4U % 4}; break;
    case 6: use.bytes.size = {value}; break;
    case 7: pass.queue = static_cast<Queue>(value % queue_count); break;
    case 8: pass.kind = static_cast<PassKind>(value % 3); break;
    case 9: pass.waits = !pass.waits; break;
    case 10: pass.signals = !pass.signals; break;
    default: pass.keep = !pass.keep;
    }
}

/// Mutated text seldom gets past the reader, so input that does not start as JSON edits a random frame.
std::string text_from(std::span<const std::uint8_t> input) {
    if (input.size() < 2 || input[0] == '{') return {input.begin(), input.end()};
    FrameDescription frame = capture::random_frame(input[0] * 256U + input[1], capture::every_random_feature);
    for (input = input.subspan(2); input.size() >= 3; input = input.subspan(3))
        edit(frame, input[0], input[1], input[2]);
    return capture::frame_json(frame);
}

void exercise(std::span<const std::uint8_t> input) {
    const Result<FrameDescription> parsed = capture::parse_frame(text_from(input));
    if (!parsed || !analyse(*parsed)) return;
    const FrameDescription frame = must(capture::parse_frame(capture::frame_json(*parsed)), *parsed);

    const std::array<PlanOptions, 7> choices{{
        {.goal = Goal::balanced},
        {.goal = Goal::fastest},
        {.goal = Goal::smallest},
        {.goal = Goal::declared},
        {.budget = 64_KiB},
        {.alias = false},
        {.shuffle_seed = input.size()},
    }};
    const Result<Plan> plan = make_plan(frame, choices[input.size() % choices.size()]);
    if (!plan) return;
    must(verify(frame, *plan), frame);
    for (const auto report : {capture::plan_json, capture::summary, capture::html_report, capture::dot_graph})
        if (report(frame, *plan).empty()) std::abort();
}

} // namespace
} // namespace weft::plan

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::plan::exercise({data, size});
    return 0;
}
