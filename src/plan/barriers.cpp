#include "plan/barriers.hpp"

#include "plan/barrier_log.hpp"
#include "plan/uses.hpp"

namespace weft::plan {
namespace {

/// How one queue uses one transient: what a previous occupant must precede, and a next one follow.
struct Tenancy {
    BatchId first_batch = no_batch;
    bool filled = false; ///< Written whole, so every later use follows that write.
    Scope entry{};       ///< Of the uses that may be the first to touch some of it.
    Work reads{};        ///< Since it was last written whole.
    Work writes{};

    void add(BatchId batch, Scope scope, bool is_write, bool whole) {
        first_batch = std::min(first_batch, batch);
        if (batch == first_batch || (is_write && !filled)) entry |= scope;
        if (is_write && whole) {
            filled = true;
            if (reads.batch < batch) reads = {};
            if (writes.batch < batch) writes = {};
        }
        Work& work = is_write ? writes : reads;
        work.batch = batch;
        work.scope |= without_reads(scope);
    }
};

/// What all queues' barriers are made from.
struct Inputs {
    const FrameDescription& frame;
    Table<UseId, Scope> scopes;
    Lists<BatchId, const Dependency*> hazards; ///< With earlier batches of the same queue.
    Lists<ResourceId, ResourceId> previous_occupants;
    Table<ResourceId, BatchId> births; ///< The batch that precedes all other uses, or `no_batch`.
};

Lists<BatchId, const Dependency*> hazards_by_batch(const Graph& graph, const Plan& plan) {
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

/// Calls `visit(id, use)` for the batch's uses.
template <class Visit>
void for_each_use(const FrameDescription& frame, const Plan& plan, BatchId batch, Visit visit) {
    for (const Step& step : plan.batches[batch].steps.of(plan.steps))
        for (const UseId id : use_ids(frame.passes[step.pass])) visit(id, frame.uses[id]);
}

Table<ResourceId, BatchId> find_births(const FrameDescription& frame, const Clocks& clocks,
                                       const Plan& plan) {
    Table<ResourceId, BatchId> births(frame.resources.size(), no_batch);
    Table<ResourceId, std::uint8_t> seen(frame.resources.size());
    for (const BatchId batch : plan.batches.ids()) {
        for_each_use(frame, plan, batch, [&](UseId, const Use& use) {
            BatchId& birth = births[use.resource];
            if (std::exchange(seen[use.resource], 1) == 0)
                birth = batch;
            else if (birth < batch &&
                     clocks[batch].at(plan.batches[birth].queue) <= std::to_underlying(birth))
                birth = no_batch;
        });
    }
    return births;
}

/// Builds the barriers and initialisations of a frame, one batch after another.
class Synchroniser {
public:
    Synchroniser(const Inputs& inputs, Plan& plan)
        : frame_(inputs.frame), inputs_(inputs), plan_(plan), initialised_(frame_, false),
          last_visit_(frame_.resources.size(), no_batch) {
        for (const BatchId batch : plan.batches.ids()) survey(batch);
    }

    void synchronise(BatchId batch) {
        batch_ = batch;
        queue_ = &queues_[std::to_underlying(plan_.batches[batch].queue)];
        const std::size_t first_initialisation = plan_.initialisations.size();
        if (batch == queue_->first_batch) wait_for_earlier_frames();
        cover_hazards();
        for_each_use(frame_, plan_, batch, [this](UseId, const Use& use) { begin_life(use); });
        plan_.batches[batch].barrier = queue_->log.finish(batch);
        plan_.batches[batch].initialisations = slice_since(first_initialisation, plan_.initialisations);
    }

private:
    struct QueueState {
        BatchId first_batch = no_batch;
        Scope everything{};
        Table<ResourceId, Tenancy> tenancies{};
        BarrierLog log{};
    };

    void survey(BatchId batch) {
        QueueState& queue = queues_[std::to_underlying(plan_.batches[batch].queue)];
        queue.first_batch = std::min(queue.first_batch, batch);
        queue.tenancies.resize(frame_.resources.size());
        for_each_use(frame_, plan_, batch, [&](UseId id, const Use& use) {
            const Resource& resource = frame_.resources[use.resource];
            queue.everything |= inputs_.scopes[id];
            if (!resource.imported)
                queue.tenancies[use.resource].add(batch, inputs_.scopes[id], writes(use.effect),
                                                  covers_whole(use, resource));
        });
    }

    // Earlier frames may have had any plan, and may have left any write in the heaps and imports.
    void wait_for_earlier_frames() {
        constexpr Scope anything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};
        if (queue_->everything.stages != 0) queue_->log.require({batch_, anything}, queue_->everything);
    }

    void cover_hazards() {
        // A write after a write goes last: the reads between the two have often chained them already.
        for (const bool last : {false, true}) {
            for (const Dependency* hazard : inputs_.hazards[batch_]) {
                if ((hazard->hazard == Hazard::write_after_write) != last) continue;
                Scope later = inputs_.scopes[hazard->later_use];
                if (hazard->hazard == Hazard::write_after_read) later.accesses = 0;
                queue_->log.require(
                    {plan_.batch_of[hazard->earlier], without_reads(inputs_.scopes[hazard->earlier_use])},
                    later);
            }
        }
    }

    void begin_life(const Use& use) {
        const Resource& resource = frame_.resources[use.resource];
        if (resource.imported || !writes(use.effect)) return;
        const BatchId birth = inputs_.births[use.resource];
        if (resource.kind == ResourceKind::image && birth == no_batch) return initialise_range(use);

        const BatchId due = birth == no_batch ? queue_->tenancies[use.resource].first_batch : birth;
        if (batch_ != due || std::exchange(last_visit_[use.resource], batch_) == batch_) return;
        if (resource.kind == ResourceKind::image)
            initialise(use.resource, {0, resource.mips}, {0, resource.layers},
                       queue_->tenancies[use.resource].entry);
        else
            take_over_as_buffer(use.resource);
    }

    void take_over_as_buffer(ResourceId buffer) {
        const Scope entry = queue_->tenancies[buffer].entry;
        for (const ResourceId previous : inputs_.previous_occupants[buffer]) {
            queue_->log.require(queue_->tenancies[previous].reads, {.stages = entry.stages});
            queue_->log.require(queue_->tenancies[previous].writes, entry);
        }
    }

    // For an image that starts on several queues at once: each initialises what it is the first to write.
    void initialise_range(const Use& use) {
        const Resource& image = frame_.resources[use.resource];
        initialised_.for_each(use, [&](Interval run, bool done) {
            if (done) return;
            const std::uint64_t end = std::min(run.end, std::uint64_t{image.mips} * image.layers);
            for (std::uint64_t at = run.begin; at < end;) {
                const auto mip = static_cast<std::uint32_t>(at / image.layers);
                const auto layer = static_cast<std::uint32_t>(at % image.layers);
                const auto count =
                    static_cast<std::uint32_t>(std::min<std::uint64_t>(end - at, image.layers - layer));
                initialise(use.resource, {mip, 1}, {layer, count}, queue_->tenancies[use.resource].entry);
                at += count;
            }
        });
        initialised_.assign(use, true);
    }

    void initialise(ResourceId image, Range mips, Range layers, Scope entry) {
        bool after_barrier = batch_ == queue_->first_batch;
        VkPipelineStageFlags2 source = 0;
        for (const ResourceId id : inputs_.previous_occupants[image]) {
            const Tenancy& previous = queue_->tenancies[id];
            source |= previous.reads.scope.stages;
            if (previous.writes.scope.stages == 0) continue;
            const VkPipelineStageFlags2 flushed = queue_->log.stages_after(previous.writes);
            if (flushed == 0) {
                queue_->log.require(previous.writes, entry);
                source |= entry.stages;
                after_barrier = true;
            } else if ((flushed & source) == 0) {
                source |= flushed;
            }
        }
        // Any stage that the queue uses chains from its first barrier, and from its waits.
        plan_.initialisations.push_back({image, mips, layers, source != 0 ? source : entry.stages, entry});
        plan_.batches[batch_].initialises_after_barrier |= after_barrier;
    }

    const FrameDescription& frame_;
    const Inputs& inputs_;
    Plan& plan_;
    std::array<QueueState, queue_count> queues_{};
    UseMap<bool> initialised_;
    Table<ResourceId, BatchId> last_visit_;
    BatchId batch_{};
    QueueState* queue_ = nullptr;
};

} // namespace

void add_barriers(const FrameDescription& frame, const Graph& graph, const Clocks& clocks, Plan& plan) {
    const Inputs inputs{
        .frame = frame,
        .scopes = find_scopes(frame),
        .hazards = hazards_by_batch(graph, plan),
        .previous_occupants =
            Lists<ResourceId, ResourceId>::gather(frame.resources.size(),
                                                  [&](auto add) {
                                                      for (const Handover& handover : plan.handovers)
                                                          add(handover.next, handover.previous);
                                                  }),
        .births = find_births(frame, clocks, plan),
    };
    Synchroniser synchroniser(inputs, plan);
    for (const BatchId batch : plan.batches.ids()) synchroniser.synchronise(batch);
}

} // namespace weft::plan
