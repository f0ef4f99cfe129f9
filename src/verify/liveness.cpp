#include "verify/checks.hpp"

namespace weft::plan::verifier {
namespace {

/// A use touches an import, or a cell that is marked.
bool matters(const FrameDescription& frame, const Cells& cells, const Use& use,
             const std::vector<bool>& marks) {
    return frame.resources[use.resource].imported ||
           cells.of(use).any_of([&](std::size_t cell) { return marks[cell]; });
}

Result<> check_contents(const FrameDescription& frame, const Plan& plan, const Cells& cells, PassId id,
                        bool Contents::* side, const std::vector<bool>& marks) {
    const Pass& pass = frame.passes[id];
    for (std::uint32_t index = pass.first_use; index < pass.first_use + pass.use_count; ++index) {
        const Use& use = frame.uses[UseId{index}];
        const bool has_contents = matters(frame, cells, use, marks);
        if (plan.graph.contents[UseId{index}].*side != has_contents)
            return fault("'{}' has {} {} pass '{}', but the plan says otherwise",
                         frame.resources[use.resource].name, has_contents ? "contents" : "no contents",
                         side == &Contents::before ? "before" : "needed after", pass.name);
    }
    return {};
}

Result<> check_backwards(const FrameDescription& frame, const Plan& plan, const Cells& cells) {
    std::vector<bool> needed(cells.size());
    for (auto index = static_cast<std::uint32_t>(frame.passes.size()); index-- > 0;) {
        const PassId id{index};
        const Pass& pass = frame.passes[id];
        const bool live =
            pass.keep || pass.signals || std::ranges::any_of(frame.uses_of(id), [&](const Use& use) {
                return writes(use.effect) && matters(frame, cells, use, needed);
            });
        if (plan.graph.live[id] != live)
            return fault("pass '{}' is {}", pass.name, live ? "needed, but culled" : "not needed, but live");
        if (!live) continue;
        WEFT_TRY(check_contents(frame, plan, cells, id, &Contents::after, needed));
        // Overwrites first: what the same pass reads comes from before them.
        for (const bool needs : {false, true})
            for (const Use& use : frame.uses_of(id))
                if ((use.effect != Effect::overwrite) == needs)
                    cells.of(use).for_each([&](std::size_t cell) { needed[cell] = needs; });
    }
    return {};
}

Result<> check_forwards(const FrameDescription& frame, const Plan& plan, const Cells& cells) {
    std::vector<bool> written(cells.size());
    for (const PassId id : frame.passes.ids()) {
        if (!plan.graph.live[id]) continue;
        WEFT_TRY(check_contents(frame, plan, cells, id, &Contents::before, written));
        for (const Use& use : frame.uses_of(id))
            if (writes(use.effect)) cells.of(use).for_each([&](std::size_t cell) { written[cell] = true; });
    }
    return {};
}

} // namespace

Result<> check_liveness(const FrameDescription& frame, const Plan& plan, const Cells& cells) {
    WEFT_TRY(check_backwards(frame, plan, cells));
    return check_forwards(frame, plan, cells);
}

} // namespace weft::plan::verifier
