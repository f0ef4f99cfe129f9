#include "verify/checks.hpp"

namespace weft::plan {
namespace {

Result<> verify_after(const Plan& earlier, const FrameDescription& frame, const Plan& plan) {
    using namespace verifier;
    WEFT_TRY(check_structure(frame, plan));
    const Cells cells(frame, plan);
    WEFT_TRY(check_liveness(frame, plan, cells));
    WEFT_TRY(check_schedule(frame, plan));
    WEFT_TRY(check_placements(frame, plan));
    const Timeline timeline(plan);
    WEFT_TRY(check_fences(frame, plan, timeline));
    WEFT_SET(const Lifetimes lifetimes, check_hazards(frame, plan, cells, timeline));
    WEFT_TRY(check_aliasing(frame, plan, lifetimes, timeline));
    return check_wrap(frame, earlier, lifetimes, timeline);
}

} // namespace

Result<> verify(const FrameDescription& frame, const Plan& plan) {
    return verify_after(plan, frame, plan);
}

Result<> verify(const FrameDescription& earlier_frame, const Plan& earlier_plan,
                const FrameDescription& frame, const Plan& plan) {
    WEFT_TRY(verifier::check_structure(earlier_frame, earlier_plan));
    return verify_after(earlier_plan, frame, plan);
}

} // namespace weft::plan
