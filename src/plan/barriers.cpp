#include "plan/barriers.hpp"

#include "plan/tenancies.hpp"
#include "plan/uses.hpp"

namespace weft::plan {
namespace {

/// For each batch, its hazards with earlier batches of the same queue.
Lists<BatchId, const Dependency*> list_hazards(const Graph& graph, const Plan& plan) {
    return Lists<BatchId, const Dependency*>::gather(plan.batches.size(), [&](auto add) {
        for (const Dependency& dependency : graph.dependencies) {
            const BatchId earlier = plan.batch_of[dependency.earlier];
            const BatchId later = plan.batch_of[dependency.later];
            if (dependency.hazard != Hazard::fence && earlier != later &&
                plan.batches[earlier].queue == plan.batches[later].queue)
                add(later, &dependency);
        }
    });
}

Lists<ResourceId, ResourceId> list_previous_occupants(const Plan& plan) {
    return Lists<ResourceId, ResourceId>::gather(plan.placements.size(), [&](auto add) {
        for (const Handover& handover : plan.handovers) add(handover.next, handover.previous);
    });
}

struct Births {
    Lists<BatchId, ResourceId> whole{};
    /// The images that start on several queues at once. Each batch initialises what it is first to write.
    Table<ResourceId, bool> by_range{};
    bool any_by_range = false;
};

Births list_births(const FrameDescription& frame, const FrameUses& uses, const Clocks& clocks) {
    Births births{.by_range = Table<ResourceId, bool>(frame.resources.size())};
    std::vector<std::pair<BatchId, ResourceId>> whole;
    whole.reserve(frame.resources.size());
    for (const ResourceId id : frame.resources.ids()) {
        const auto starts = find_starts(uses, clocks, id);
        if (std::ranges::count(starts, no_batch) < std::ssize(starts) - 1 &&
            frame.resources[id].kind == ResourceKind::image) {
            births.by_range[id] = births.any_by_range = true;
            continue;
        }
        for (const BatchId start : starts)
            if (start != no_batch) whole.emplace_back(start, id);
    }
    births.whole = Lists<BatchId, ResourceId>::gather(clocks.size(), [&](auto add) {
        for (const auto& [batch, id] : whole) add(batch, id);
    });
    return births;
}

/// Builds the barriers and initialisations of a frame, one batch after another.
class Synchroniser {
public:
    Synchroniser(const FrameDescription& frame, const Graph& graph, const Clocks& clocks, Plan& plan)
        : frame_(frame), plan_(plan), scopes_(find_scopes(frame)), uses_(survey_uses(frame, scopes_, plan)),
          hazards_(list_hazards(graph, plan)), previous_occupants_(list_previous_occupants(plan)),
          births_(list_births(frame, uses_, clocks)), initialised_(frame, false) {}

    void synchronise(BatchId batch) {
        batch_ = batch;
        queue_ = std::to_underlying(plan_.batches[batch].queue);
        const std::size_t first_initialisation = plan_.initialisations.size();
        if (opens_queue()) follow_earlier_frames();
        cover_hazards();
        for (const ResourceId resource : births_.whole[batch]) begin_life(resource);
        if (births_.any_by_range) initialise_ranges();
        plan_.batches[batch].barrier = log().finish(batch);
        plan_.batches[batch].initialisations = slice_since(first_initialisation, plan_.initialisations);
    }

private:
    BarrierLog& log() { return logs_[queue_]; }
    [[nodiscard]] const Tenancy& tenancy(ResourceId id) const { return uses_[queue_].tenancies[id]; }
    [[nodiscard]] bool opens_queue() const { return batch_ == uses_[queue_].first_batch; }

    // Earlier frames may have had any plan, and may have left any write in the heaps and imports.
    void follow_earlier_frames() {
        constexpr Scope anything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};
        if (uses_[queue_].everything.stages != 0) log().require({batch_, anything}, uses_[queue_].everything);
    }

    void cover_hazards() {
        // A write after a write goes last: the reads between the two have often chained them already.
        for (const bool last : {false, true}) {
            for (const Dependency* hazard : hazards_[batch_]) {
                if ((hazard->hazard == Hazard::write_after_write) != last) continue;
                Scope later = scopes_[hazard->later_use];
                if (hazard->hazard == Hazard::write_after_read) later.accesses = 0;
                log().require({plan_.batch_of[hazard->earlier], without_reads(scopes_[hazard->earlier_use])},
                              later);
            }
        }
    }

    void begin_life(ResourceId id) {
        const Resource& resource = frame_.resources[id];
        if (resource.kind == ResourceKind::image)
            return initialise(id, {0, resource.mips}, {0, resource.layers});
        for (const ResourceId previous : previous_occupants_[id]) {
            log().require(tenancy(previous).reads, {.stages = tenancy(id).entry.stages});
            log().require(tenancy(previous).writes, tenancy(id).entry);
        }
    }

    void initialise_ranges() {
        for (const Step& step : plan_.batches[batch_].steps.of(plan_.steps)) {
            for (const Use& use : frame_.uses_of(step.pass)) {
                if (!births_.by_range[use.resource]) continue;
                initialised_.for_each_run(use, [&](Interval run, bool done) {
                    if (!done) initialise_run(use.resource, run);
                });
                initialised_.assign(use, true);
            }
        }
    }

    void initialise_run(ResourceId id, Interval run) {
        const std::uint64_t layers = frame_.resources[id].layers;
        const std::uint64_t end = std::min(run.end, layers * frame_.resources[id].mips);
        for (std::uint64_t at = run.begin; at < end;) {
            const std::uint64_t count = std::min(end - at, layers - at % layers);
            initialise(id, {static_cast<std::uint32_t>(at / layers), 1},
                       {static_cast<std::uint32_t>(at % layers), static_cast<std::uint32_t>(count)});
            at += count;
        }
    }

    // The transition is a write: it follows the previous occupants' reads, and their writes being flushed.
    void initialise(ResourceId image, Range mips, Range layers) {
        const Scope entry = tenancy(image).entry;

        VkPipelineStageFlags2 source = 0;
        for (const ResourceId id : previous_occupants_[image]) {
            const Tenancy& previous = tenancy(id);
            source |= previous.reads.scope.stages;
            if (previous.writes.scope.stages == 0) continue;
            const VkPipelineStageFlags2 flushed = log().stages_after(previous.writes);
            if (flushed == 0) {
                log().require(previous.writes, entry);
                source |= entry.stages;

            } else if ((flushed & source) == 0) {
                source |= flushed;
            }
        }
        // Any stage that the queue uses chains from its first barrier, and from its waits.
        plan_.initialisations.push_back({image, mips, layers, source != 0 ? source : entry.stages, entry});
    }

    const FrameDescription& frame_;
    Plan& plan_;
    const Table<UseId, Scope> scopes_;
    const FrameUses uses_;
    const Lists<BatchId, const Dependency*> hazards_;
    const Lists<ResourceId, ResourceId> previous_occupants_;
    const Births births_;
    UseMap<bool> initialised_;
    std::array<BarrierLog, queue_count> logs_{};
    BatchId batch_{};
    std::size_t queue_ = 0;
};

} // namespace

void add_barriers(const FrameDescription& frame, const Graph& graph, const Clocks& clocks, Plan& plan) {
    plan.initialisations.reserve(frame.resources.size());
    Synchroniser synchroniser(frame, graph, clocks, plan);
    for (const BatchId batch : plan.batches.ids()) synchroniser.synchronise(batch);
}

} // namespace weft::plan
