// The verifier's steps, in the order in which they run. Each relies on those before it.
#pragma once

#include "base/fail.hpp"
#include "verify/cells.hpp"
#include "verify/timeline.hpp"

namespace weft::plan::verifier {

template <class... Args>
[[nodiscard]] std::unexpected<Error> fault(std::format_string<const Args&...> pattern,
                                           const Args&... arguments) {
    return fail<Args...>(ErrorCode::invalid_plan, pattern, arguments...);
}

/// Every id, slice and range points at something, so the other steps can index freely.
Result<> check_structure(const FrameDescription& frame, const Plan& plan);

/// `Graph::live` and `Graph::contents` are what the uses imply.
Result<> check_liveness(const FrameDescription& frame, const Plan& plan, const Cells& cells);

/// Each live pass runs once, on its queue; masks suit the queues; rendering scopes are legal.
Result<> check_schedule(const FrameDescription& frame, const Plan& plan);

/// Exactly the used transients are placed, each where its memory needs allow.
Result<> check_placements(const FrameDescription& frame, const Plan& plan);

/// Passes that wait or signal stand at the edges of submissions, in their declared order.
Result<> check_fences(const FrameDescription& frame, const Plan& plan, const Timeline& timeline);

/// How a resource's time in the frame begins and ends. Of operations that differ only in position, just
/// the outermost is listed.
struct Lifetime {
    std::vector<Operation> first{};       ///< Preceded by no write to their cells.
    std::vector<Operation> last_reads{};  ///< Followed by no write.
    std::vector<Operation> last_writes{}; ///< Followed by nothing.
    std::vector<Operation> read_writes{}; ///< Followed only by reads.
};
using Lifetimes = Table<ResourceId, Lifetime>;

/// Images are initialised before use, and conflicting uses are synchronised in their declared order.
Result<Lifetimes> check_hazards(const FrameDescription& frame, const Plan& plan, const Cells& cells,
                                const Timeline& timeline);

/// Resources that share memory take turns.
Result<> check_aliasing(const FrameDescription& frame, const Plan& plan, const Lifetimes& lifetimes,
                        const Timeline& timeline);

/// Whatever earlier frames wrote on a resource's own queues, or on those of `earlier`, comes first.
Result<> check_wrap(const FrameDescription& frame, const Plan& earlier, const Lifetimes& lifetimes,
                    const Timeline& timeline);

/// The fault, naming both operations, unless `later` follows `earlier` as `need` asks.
Result<> require(const FrameDescription& frame, const Timeline& timeline, const Operation& earlier,
                 const Operation& later, Need need);

} // namespace weft::plan::verifier
