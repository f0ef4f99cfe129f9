// Plans random frames under every kind of option and verifies each plan, alone and after the one before.
// The first frame that fails is made as small as it can be and printed as a frame file.
//
// usage: verify_random COUNT [FIRST_SEED]
#include <weft/capture.hpp>
#include <weft/random_frame.hpp>

#include <cstdlib>
#include <iostream>

namespace weft::plan {
namespace {

struct Planned {
    FrameDescription frame{};
    Plan plan{};
};

struct Mode {
    const char* name;
    PlanOptions options;
};

Mode mode_for(std::uint64_t seed) {
    // The search of `smallest` takes far longer than the others, so it gets a smaller share.
    if (seed % 101 == 0) return {"smallest", {.goal = Goal::smallest}};
    const std::array<Mode, 7> modes{{
        {"balanced", {}},
        {"balanced", {}},
        {"fastest", {.goal = Goal::fastest}},
        {"declared", {.goal = Goal::declared}},
        {"no alias", {.alias = false}},
        {"shuffled", {.shuffle_seed = seed}},
        {"the budget that balanced needs", {.budget = Bytes{}}},
    }};
    return modes[seed % modes.size()];
}

Result<Plan> plan_and_verify(const FrameDescription& frame, PlanOptions options, const Planned& earlier) {
    if (options.budget) {
        WEFT_SET(const Plan balanced, make_plan(frame));
        options.budget = balanced.bytes;
    }
    WEFT_SET(Plan plan, make_plan(frame, options));
    WEFT_TRY(verify(frame, plan));
    WEFT_TRY(verify(earlier.frame, earlier.plan, frame, plan));
    if (options.budget && plan.bytes > *options.budget)
        return std::unexpected(Error{ErrorCode::invalid_plan, "the plan exceeds its budget"});
    return plan;
}

/// The frame without one part, counting its passes first and then its uses.
FrameDescription without(const FrameDescription& frame, std::size_t part) {
    FrameDescription rest{.name = frame.name, .resources = frame.resources, .limits = frame.limits};
    for (const PassId id : frame.passes.ids()) {
        if (std::to_underlying(id) == part) continue;
        Pass pass = frame.passes[id];
        const auto first_use = static_cast<std::uint32_t>(rest.uses.size());
        for (std::uint32_t use = pass.first_use; use < pass.first_use + pass.use_count; ++use)
            if (frame.passes.size() + use != part) rest.uses.add(frame.uses[UseId{use}]);
        pass.first_use = first_use;
        pass.use_count = static_cast<std::uint32_t>(rest.uses.size()) - first_use;
        rest.passes.add(pass);
    }
    return rest;
}

void reduce_and_print(FrameDescription frame, const Mode& mode, const Planned& earlier, Error error) {
    for (std::size_t part = 0; part < frame.passes.size() + frame.uses.size(); ++part) {
        FrameDescription smaller = without(frame, part);
        const Result<Plan> plan = plan_and_verify(smaller, mode.options, earlier);
        if (plan || plan.error().code != error.code) continue;
        frame = std::move(smaller);
        error = plan.error();
        part = ~std::size_t{0};
    }
    std::cerr << frame.name << " (" << mode.name << "): " << error.message << '\n';
    std::cout << capture::frame_json(frame);
}

bool run(std::uint64_t count, std::uint64_t first_seed) {
    Planned earlier;
    for (std::uint64_t seed = first_seed; seed - first_seed < count; ++seed) {
        capture::RandomFrameOptions kind =
            seed % 3 == 0 ? capture::RandomFrameOptions{} : capture::every_random_feature;
        if (seed % 50 == 0) kind.max_passes = 200;
        FrameDescription frame = capture::random_frame(seed, kind);
        const Mode mode = mode_for(seed);
        Result<Plan> plan = plan_and_verify(frame, mode.options, earlier);
        if (!plan) {
            reduce_and_print(frame, mode, earlier, plan.error());
            return false;
        }
        earlier = {std::move(frame), *std::move(plan)};
    }
    std::cout << count << " random frames verified\n";
    return true;
}

} // namespace
} // namespace weft::plan

int main(int argc, char** argv) {
    const std::uint64_t count = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 0;
    if (count == 0 || argc > 3) {
        std::cerr << "usage: verify_random COUNT [FIRST_SEED]\n";
        return 2;
    }
    return weft::plan::run(count, argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 0) ? 0 : 1;
}
