#include "verify/checks.hpp"

#include <map>

namespace weft::plan::verifier {
namespace {

/// Far beyond any device, and small enough that rounding to pages cannot wrap round.
constexpr Bytes largest_heap{1ULL << 62};

Result<> check_fit(const Resource& resource, const Heap& heap, Bytes offset, std::uint32_t occupants) {
    const MemoryNeeds& needs = resource.memory;
    if (needs.size > heap.size || offset > heap.size - needs.size)
        return fault("'{}' reaches beyond its heap", resource.name);
    if (heap.alignment < needs.alignment || align_up(offset, needs.alignment) != offset)
        return fault("'{}' is misaligned", resource.name);
    if ((heap.type_bits & ~needs.type_bits) != 0)
        return fault("the heap of '{}' allows a memory type that cannot hold it", resource.name);
    if (heap.dedicated != needs.dedicated || (heap.dedicated && (occupants > 1 || offset != Bytes{})))
        return fault("'{}' and its heap disagree about a dedicated allocation", resource.name);
    return {};
}

Result<> check_heaps(const FrameDescription& frame, const Plan& plan) {
    Bytes total;
    for (const HeapId id : plan.heaps.ids()) {
        const Heap& heap = plan.heaps[id];
        if (heap.size == Bytes{} || heap.size > std::min(frame.limits.max_allocation, largest_heap) ||
            heap.type_bits == 0 || !std::has_single_bit(heap.alignment.count))
            return fault("heap {} cannot be allocated", std::to_underlying(id));
        total += heap.size;
    }
    if (total != plan.bytes) return fault("the heaps hold {} bytes, not {}", total.count, plan.bytes.count);
    return {};
}

/// Who held each byte of a heap last.
class Occupants {
public:
    Result<> for_each(Bytes begin, Bytes end, auto visit) const {
        for (auto run = std::prev(runs_.upper_bound(begin)); run != runs_.end() && run->first < end; ++run)
            if (const std::optional<ResourceId> holder = run->second) WEFT_TRY(visit(*holder));
        return {};
    }

    void assign(Bytes begin, Bytes end, ResourceId resource) {
        const auto after = runs_.emplace(end, std::prev(runs_.upper_bound(end))->second).first;
        runs_.erase(runs_.lower_bound(begin), after);
        runs_.emplace(begin, resource);
    }

private:
    std::map<Bytes, std::optional<ResourceId>> runs_{{Bytes{}, std::nullopt}}; ///< By where they start.
};

/// The placed resources by the submission and call with which they start, which respects happens-before.
std::vector<ResourceId> in_starting_order(const Plan& plan, const Lifetimes& lifetimes) {
    std::vector<std::pair<std::pair<std::uint32_t, std::uint32_t>, ResourceId>> starts;
    for (const ResourceId id : plan.placements.ids()) {
        if (plan.placements[id].heap == no_heap) continue;
        std::pair start(~0U, ~0U);
        for (const Operation& first : lifetimes[id].first)
            start = std::min(start, {first.at.rank, first.at.calls_before});
        starts.emplace_back(start, id);
    }
    std::ranges::sort(starts);
    std::vector<ResourceId> order;
    order.reserve(starts.size());
    for (const auto& [start, id] : starts) order.push_back(id);
    return order;
}

Result<> check_handover(const FrameDescription& frame, const Timeline& timeline, const Lifetime& previous,
                        const Lifetime& next) {
    for (const Operation& first : next.first) {
        for (const Operation& last : previous.last_reads) WEFT_TRY(require(frame, timeline, last, first, {}));
        for (const Operation& last : previous.read_writes)
            WEFT_TRY(require(frame, timeline, last, first, {}));
        for (const Operation& last : previous.last_writes)
            WEFT_TRY(require(frame, timeline, last, first, {.visible_to_write = !last.initialisation}));
    }
    return {};
}

} // namespace

Result<> check_placements(const FrameDescription& frame, const Plan& plan) {
    WEFT_TRY(check_heaps(frame, plan));
    Table<ResourceId, bool> used(frame.resources.size());
    for (const Step& step : plan.steps)
        for (const Use& use : frame.uses_of(step.pass)) used[use.resource] = true;

    Table<HeapId, std::uint32_t> occupants(plan.heaps.size());
    Bytes unaliased;
    for (const ResourceId id : frame.resources.ids()) {
        const Resource& resource = frame.resources[id];
        const auto [heap, offset] = plan.placements[id];
        if ((heap != no_heap) != (used[id] && !resource.imported))
            return fault("'{}' is {}", resource.name,
                         heap == no_heap ? "used, but not placed" : "placed, but imported or unused");
        if (heap == no_heap) continue;
        WEFT_TRY(check_fit(resource, plan.heaps[heap], offset, ++occupants[heap]));
        unaliased += resource.memory.size;
    }
    if (unaliased != plan.unaliased_bytes)
        return fault("the placed resources have {} bytes, not {}", unaliased.count,
                     plan.unaliased_bytes.count);
    return {};
}

Result<> check_aliasing(const FrameDescription& frame, const Plan& plan, const Lifetimes& lifetimes,
                        const Timeline& timeline) {
    // Buffers and images are kept apart, since they collide as soon as they share a page.
    Table<HeapId, std::array<Occupants, 2>> heaps(plan.heaps.size());
    const Bytes page = frame.limits.granularity;
    for (const ResourceId id : in_starting_order(plan, lifetimes)) {
        const auto [heap, begin] = plan.placements[id];
        const Bytes end = begin + frame.resources[id].memory.size;
        const bool is_image = frame.resources[id].kind == ResourceKind::image;
        Occupants& same_kind = heaps[heap][is_image ? 1 : 0];
        const Occupants& other_kind = heaps[heap][is_image ? 0 : 1];
        const auto follow = [&](ResourceId previous) {
            return check_handover(frame, timeline, lifetimes[previous], lifetimes[id]);
        };
        WEFT_TRY(same_kind.for_each(begin, end, follow));
        WEFT_TRY(other_kind.for_each(begin / page.count * page.count, align_up(end, page), follow));
        same_kind.assign(begin, end, id);
    }
    return {};
}

Result<> check_wrap(const FrameDescription& frame, const Plan& earlier, const Lifetimes& lifetimes,
                    const Timeline& timeline) {
    std::array<bool, queue_count> busy{};
    for (const Submission& submission : earlier.submissions)
        busy[std::to_underlying(submission.queue)] = true;

    // A plan cannot know what ran before it, so that may have written anything in any stage.
    Operation work{.touch = touch_of({.access = Access::any, .effect = Effect::update}, true)};
    for (const Lifetime& lifetime : lifetimes) {
        for (const Operation& first : lifetime.first) {
            const bool imported = frame.resources[first.resource].imported;
            for (const Queue queue : {Queue::graphics, Queue::compute, Queue::transfer}) {
                work.at.queue = queue;
                if (queue == first.at.queue || busy[std::to_underlying(queue)])
                    WEFT_TRY(require(frame, timeline, work, first, {imported, imported}));
            }
        }
    }
    return {};
}

} // namespace weft::plan::verifier
