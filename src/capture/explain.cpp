#include "capture/predecessors.hpp"

#include <weft/report.hpp>

#include <algorithm>
#include <format>

namespace weft::capture {
namespace {

using namespace plan;

Table<ResourceId, std::optional<Life>> find_lives(const FrameDescription& frame, const Plan& plan) {
    Table<ResourceId, std::optional<Life>> lives(frame.resources.size());
    for (const Step& step : plan.steps) {
        for (const Use& use : frame.uses_of(step.pass)) {
            std::optional<Life>& life = lives[use.resource];
            life = Life{life ? life->first : step.pass, step.pass};
        }
    }
    return lives;
}

Reason reason_for(const FrameDescription& frame, const Dependency& dependency) {
    Reason reason{.cause = Reason::Cause::fence, .earlier = dependency.earlier, .later = dependency.later};
    switch (dependency.hazard) {
    case Hazard::read_after_write: reason.cause = Reason::Cause::read_after_write; break;
    case Hazard::write_after_read: reason.cause = Reason::Cause::write_after_read; break;
    case Hazard::write_after_write: reason.cause = Reason::Cause::write_after_write; break;
    case Hazard::fence: return reason;
    }
    reason.resource = frame.uses[dependency.later_use].resource;
    return reason;
}

void sort_and_merge(std::vector<Reason>& reasons) {
    std::ranges::sort(reasons, {}, [](const Reason& reason) {
        return std::tuple(!reason.decisive, reason.cause, reason.later, reason.earlier, reason.resource,
                          reason.previous);
    });
    reasons.erase(std::ranges::unique(reasons).begin(), reasons.end());
}

Table<BatchId, std::vector<Reason>> find_reasons(const FrameDescription& frame, const Plan& plan,
                                                 const Table<ResourceId, std::optional<Life>>& lives) {
    Table<BatchId, std::vector<Reason>> reasons(plan.batches.size());
    const Table<BatchId, Predecessors> predecessors = find_predecessors(plan);
    for (const BatchId id : plan.batches.ids()) {
        if (predecessors[id].on_queue == no_batch)
            reasons[id].push_back({.cause = Reason::Cause::earlier_frames});
        for (const Initialisation& initialisation : plan.batches[id].initialisations.of(plan.initialisations))
            reasons[id].push_back({.cause = Reason::Cause::initialisation, .resource = initialisation.image});
    }

    const auto add = [&](Reason reason) {
        const BatchId from = plan.batch_of[reason.earlier];
        const BatchId to = plan.batch_of[reason.later];
        reason.decisive =
            from == predecessors[to].on_queue || std::ranges::contains(predecessors[to].awaited, from);
        if (from != to) reasons[to].push_back(reason);
    };
    for (const Dependency& dependency : plan.graph.dependencies) add(reason_for(frame, dependency));
    for (const auto [previous, next] : plan.handovers)
        add({Reason::Cause::handover, lives[previous].value_or(Life{}).last,
             lives[next].value_or(Life{}).first, next, previous});
    std::ranges::for_each(reasons, sort_and_merge);
    return reasons;
}

bool overlap(const Resource& resource, const Use& a, const Use& b) {
    const auto meet = [](Range x, Range y) { return x.first < y.end() && y.first < x.end(); };
    if (resource.kind == ResourceKind::image) return meet(a.mips, b.mips) && meet(a.layers, b.layers);
    return a.bytes.offset < b.bytes.end() && b.bytes.offset < a.bytes.end();
}

struct LaterUse {
    PassId pass;
    const Use* use;
};

/// `later` holds the resource's uses by later passes, the nearest last.
Culling fate_of(const FrameDescription& frame, PassId pass, const Use& write,
                std::span<const LaterUse> later) {
    // Looking no further keeps this linear, and `unread` is true of whatever a culled pass writes.
    constexpr std::size_t horizon = 256;
    for (std::size_t distance = 0; distance < std::min(horizon, later.size()); ++distance) {
        const auto [by, use] = later.rbegin()[static_cast<std::ptrdiff_t>(distance)];
        if (!overlap(frame.resources[write.resource], write, *use)) continue;
        const bool overwrites = use->effect == Effect::overwrite;
        return {overwrites ? Culling::Cause::overwritten : Culling::Cause::read_by_culled, pass,
                write.resource, by};
    }
    return {Culling::Cause::unread, pass, write.resource};
}

std::vector<Culling> find_cullings(const FrameDescription& frame, const Plan& plan) {
    std::vector<Culling> cullings;
    Table<ResourceId, std::vector<LaterUse>> later(frame.resources.size());
    for (auto index = static_cast<std::uint32_t>(frame.passes.size()); index-- > 0;) {
        const PassId pass{index};
        const std::size_t known = cullings.size();
        if (!plan.graph.live[pass]) {
            for (const Use& use : frame.uses_of(pass))
                if (writes(use.effect)) cullings.push_back(fate_of(frame, pass, use, later[use.resource]));
            if (cullings.size() == known) cullings.push_back({Culling::Cause::no_writes, pass});
        }
        for (const Use& use : frame.uses_of(pass)) later[use.resource].push_back({pass, &use});
    }
    std::ranges::stable_sort(cullings, {}, &Culling::pass);
    cullings.erase(std::ranges::unique(cullings).begin(), cullings.end());
    return cullings;
}

} // namespace

Explanation explain(const FrameDescription& frame, const Plan& plan) {
    Explanation explanation{.cullings = find_cullings(frame, plan), .lives = find_lives(frame, plan)};
    explanation.reasons = find_reasons(frame, plan, explanation.lives);
    return explanation;
}

std::string describe(const Reason& reason, const Names& names) {
    const auto hazard = [&](std::string_view does, std::string_view did) {
        return std::format("'{}' {} '{}', which '{}' {}", names.passes[reason.later], does,
                           names.resources[reason.resource], names.passes[reason.earlier], did);
    };
    switch (reason.cause) {
    case Reason::Cause::read_after_write: return hazard("reads", "wrote");
    case Reason::Cause::write_after_read: return hazard("writes", "read");
    case Reason::Cause::write_after_write: return hazard("writes", "wrote");
    case Reason::Cause::fence:
        return std::format("'{}' follows '{}', as both wait or signal outside the frame",
                           names.passes[reason.later], names.passes[reason.earlier]);
    case Reason::Cause::handover:
        return std::format("'{}' takes over memory from '{}', last used by '{}'",
                           names.resources[reason.resource], names.resources[reason.previous],
                           names.passes[reason.earlier]);
    case Reason::Cause::initialisation:
        return std::format("'{}' starts its life in an undefined layout", names.resources[reason.resource]);
    case Reason::Cause::earlier_frames: break;
    }
    return "earlier frames used the same heaps and imports";
}

std::string describe(const Culling& culling, const Names& names) {
    switch (culling.cause) {
    case Culling::Cause::unread:
        return std::format("no live pass reads what it writes to '{}'", names.resources[culling.resource]);
    case Culling::Cause::overwritten:
        return std::format("'{}' overwrites '{}' before anything reads it", names.passes[culling.by],
                           names.resources[culling.resource]);
    case Culling::Cause::read_by_culled:
        return std::format("'{}' needs '{}' next, but is culled too", names.passes[culling.by],
                           names.resources[culling.resource]);
    case Culling::Cause::no_writes: break;
    }
    return "it writes nothing and is not marked to be kept";
}

} // namespace weft::capture
