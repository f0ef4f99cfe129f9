#include "plan/analyse.hpp"
#include "plan/uses.hpp"

namespace weft::plan {

// Walks the passes backwards, keeping the ranges whose contents a later live pass needs.
void cull(const FrameDescription& frame, Graph& graph) {
    UseMap<bool> needed(frame, false);
    for (auto index = static_cast<std::uint32_t>(frame.passes.size()); index-- > 0;) {
        const PassId id{index};
        const Pass& pass = frame.passes[id];
        bool live = pass.keep || pass.signals;
        for (const UseId use_id : use_ids(pass)) {
            const Use& use = frame.uses[use_id];
            const bool after = frame.resources[use.resource].imported || needed.contains(use, true);
            graph.contents[use_id].after = after;
            live |= after && writes(use.effect);
        }
        if (!live) continue;

        graph.live[id] = true;
        // Overwrites go first: what the same pass reads comes from before them.
        for (const Use& use : frame.uses_of(id))
            if (use.effect == Effect::overwrite) needed.assign(use, false);
        for (const Use& use : frame.uses_of(id))
            if (use.effect != Effect::overwrite) needed.assign(use, true);
    }
}

} // namespace weft::plan
