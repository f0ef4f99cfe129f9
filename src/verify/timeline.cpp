#include "verify/timeline.hpp"

#include <algorithm>

namespace weft::plan::verifier {

/// What the barriers so far have done for one stage of an earlier operation, on behalf of a later one.
class Timeline::Progress {
public:
    Progress(const Operation& earlier, Stages stage, const Operation& later, Need need)
        : stage_(stage), write_(earlier.touch.write), later_(later),
          transition_source_(later.initialisation ? with_earlier_stages(later.initialisation->source_stages)
                                                  : 0) {
        if (earlier.writes() && need.visible_to_read && later.touch.read != 0)
            unseen_by_read_ = later.touch.stages;
        if (earlier.writes() && need.visible_to_write && later.touch.write != 0)
            unseen_by_write_ = later.touch.stages;
        // A transition's writes become available by themselves.
        if (const Initialisation* transition = earlier.initialisation) {
            ordered_ = available_ = with_later_stages(transition->destination.stages);
            if (earlier.resource == later.resource) show(spelt_out(transition->destination));
        }
    }

    /// The entries of one call are independent, so each sees only what came before the call.
    void apply(std::span<const Entry> call) {
        const Stages ordered = ordered_ | stage_;
        const Stages available = available_;
        for (const Entry& entry : call) {
            if ((entry.waits_for & ordered) != 0) ordered_ |= entry.holds_back;
            const bool flushes = (entry.source.stages & stage_) != 0 && (entry.source.accesses & write_) != 0;
            if (!flushes && (entry.waits_for & available) == 0) continue;
            available_ |= entry.holds_back;
            show(entry.destination);
        }
    }

    [[nodiscard]] Lack lack() const {
        if (!reaches(ordered_ | (later_.initialisation ? stage_ : 0))) return Lack::order;
        if (write_ != 0 && !reaches(available_)) return Lack::availability;
        return (unseen_by_read_ | unseen_by_write_) != 0 ? Lack::visibility : Lack::nothing;
    }

private:
    void show(Scope destination) {
        if ((destination.accesses & later_.touch.read) != 0) unseen_by_read_ &= ~destination.stages;
        if ((destination.accesses & later_.touch.write) != 0) unseen_by_write_ &= ~destination.stages;
    }

    [[nodiscard]] bool reaches(Stages chain) const {
        return later_.initialisation ? (transition_source_ & chain) != 0
                                     : (later_.touch.stages & ~chain) == 0;
    }

    Stages stage_;
    Accesses write_;
    const Operation& later_;
    Stages transition_source_;
    Stages ordered_ = 0;   ///< The stages that now run after the earlier operation.
    Stages available_ = 0; ///< Those that run after its write was made available.
    Stages unseen_by_read_ = 0;
    Stages unseen_by_write_ = 0;
};

Timeline::Timeline(const Plan& plan) : plan_(plan), finished_(1) {
    std::array<std::uint32_t, queue_count> last_rank{};
    for (const Submission& submission : plan.submissions) {
        const auto queue = std::to_underlying(submission.queue);
        const auto rank = static_cast<std::uint32_t>(finished_.size());
        add_clock(submission, finished_[std::exchange(last_rank[queue], rank)]);
        for (const Batch& batch : submission.batches.of(plan.batches)) {
            add_call(batch.queue, batch.barrier, {});
            add_call(batch.queue, {}, batch.initialisations.of(plan.initialisations));
            positions_.add({batch.queue, rank, static_cast<std::uint32_t>(queues_[queue].calls.size())});
        }
    }
}

/// `clock` is that of the queue's previous submission: a wait covers everything after it.
void Timeline::add_clock(const Submission& submission, Clock clock) {
    const auto raise = [&](std::size_t queue, std::uint32_t ranks) {
        clock[queue] = std::max(clock[queue], ranks);
    };
    for (std::size_t queue = 0; queue < queue_count; ++queue)
        if (submission.waits_for_earlier_frames && queue != std::to_underlying(submission.queue))
            raise(queue, 1);
    for (const SubmissionId awaited : submission.waits.of(plan_.waits)) {
        const std::uint32_t rank = std::to_underlying(awaited) + 1;
        for (std::size_t queue = 0; queue < queue_count; ++queue) raise(queue, finished_[rank][queue]);
        raise(std::to_underlying(plan_.submissions[awaited].queue), rank + 1);
    }
    finished_.push_back(clock);
}

void Timeline::add_call(Queue queue, const Barrier& barrier,
                        std::span<const Initialisation> initialisations) {
    auto& [entries, calls] = queues_[std::to_underlying(queue)];
    const std::size_t first = entries.size();
    const auto add = [&](Scope source, Scope destination) {
        const Entry entry{with_earlier_stages(source.stages), with_later_stages(destination.stages),
                          spelt_out(source), spelt_out(destination)};
        if (!std::ranges::contains(std::span(entries).subspan(first), entry)) entries.push_back(entry);
    };
    if (!barrier.empty()) add(barrier.source, barrier.destination);
    // An image barrier orders all commands, but its accesses concern that image alone.
    for (const Initialisation& transition : initialisations)
        add({transition.source_stages}, {transition.destination.stages});
    calls.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(entries.size() - first)});
}

Position Timeline::initialisation_position(BatchId batch) const {
    Position position = positions_[batch];
    --position.calls_before;
    return position;
}

Lack Timeline::lack(const Operation& earlier, const Operation& later, Need need) const {
    if (awaited(earlier.at, later.at)) {
        // A transition is in no stage, so it follows a wait only by chaining with it.
        const bool adrift =
            later.initialisation && with_earlier_stages(later.initialisation->source_stages) == 0;
        return adrift ? Lack::order : Lack::nothing;
    }
    if (earlier.at.queue != later.at.queue) return Lack::wait;
    if (earlier.initialisation) return replay(earlier, 0, later, need);
    for (Stages stages = earlier.touch.stages; stages != 0; stages &= stages - 1)
        if (const Lack lack = replay(earlier, stages & (0 - stages), later, need); lack != Lack::nothing)
            return lack;
    return Lack::nothing;
}

Lack Timeline::replay(const Operation& earlier, Stages stage, const Operation& later, Need need) const {
    const auto& [entries, calls] = queues_[std::to_underlying(earlier.at.queue)];
    std::uint32_t call = earlier.at.calls_before + (earlier.initialisation ? 1 : 0);
    if (call > later.at.calls_before) return Lack::order;
    Progress progress(earlier, stage, later, need);
    while (call < later.at.calls_before && progress.lack() != Lack::nothing)
        progress.apply(calls[call++].of(entries));
    return progress.lack();
}

} // namespace weft::plan::verifier
