// What the planner's tests share.
#pragma once

#include "frames.hpp"

#include <weft/plan.hpp>

#include <gmock/gmock.h>

namespace weft::plan {

/// A plan that the verifier has accepted; otherwise the test ends.
inline Plan checked_plan(const FrameDescription& frame, const PlanOptions& options = {}) {
    Result<Plan> plan = make_plan(frame, options);
    if (!plan) throw std::runtime_error(plan.error().message);
    if (const Result<> verdict = verify(frame, *plan); !verdict)
        throw std::runtime_error(verdict.error().message);
    return *std::move(plan);
}

inline const Batch& batch_of(const Plan& plan, PassId pass) {
    return plan.batches[plan.batch_of[pass]];
}

MATCHER_P2(is_refused, code, text, "") {
    if (!arg) *result_listener << to_string(arg.error().code) << ": " << arg.error().message;
    return !arg && arg.error().code == code &&
           testing::Value(arg.error().message, testing::ContainsRegex(text));
}

} // namespace weft::plan
