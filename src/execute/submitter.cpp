#include "execute/submitter.hpp"

namespace weft::detail {
namespace {

/// A submission may name a timeline once on each side; the highest value covers the others.
void add_highest(std::vector<VkSemaphoreSubmitInfo>& list, VkSemaphore semaphore, std::uint64_t value) {
    const auto found = std::ranges::find(list, semaphore, &VkSemaphoreSubmitInfo::semaphore);
    if (found == list.end())
        list.push_back(submit_info(semaphore, value));
    else
        found->value = std::max(found->value, value);
}

} // namespace

Result<std::uint64_t> Submitter::submit(Declaration& frame, const CachedFrame& cached, const Replay& replay) {
    WEFT_SET(const auto turn, store_.uploader().flush());
    Result<std::uint64_t> done_at = submit_all(frame, cached, replay);
    if (!done_at) std::ignore = store_.context().wait(store_.context().submitted());
    return done_at;
}

Result<std::uint64_t> Submitter::submit_all(Declaration& frame, const CachedFrame& cached,
                                            const Replay& replay) {
    const Context& context = store_.context();
    const plan::Plan& plan = cached.plan();
    const std::uint64_t earlier_frames = context.queue(Queue::graphics).submitted();
    values_.clear();
    signalled_ = joined_ = {};

    auto stretch = replay.stretches().begin();
    for (const plan::SubmissionId id : plan.submissions.ids()) {
        const plan::Submission& submission = plan.submissions[id];
        const auto is_here = [&](const Handshake& handshake) {
            return plan.graph.live[handshake.pass->id] && cached.submission_of(handshake.pass->id) == id;
        };
        work_.clear();
        add_waits(plan, submission, earlier_frames);
        for (; stretch != replay.stretches().end() && stretch->steps.submission == id; ++stretch)
            work_.add(stretch->commands());
        for (const Handshake& handshake : frame.handshakes)
            if (is_here(handshake))
                add_highest(handshake.signals ? work_.signals : work_.waits, handshake.semaphore,
                            handshake.value);

        WEFT_SET(const std::uint64_t value, context.queue(submission.queue).submit(work_));
        values_.push_back(signalled_[std::to_underlying(submission.queue)] = value);
        for (Handshake& handshake : frame.handshakes) {
            if (!is_here(handshake)) continue;
            handshake.submitted = true;
            if (handshake.signals && handshake.timeline)
                handshake.timeline->promised = std::max(handshake.timeline->promised.load(), handshake.value);
        }
    }
    return join();
}

void Submitter::add_waits(const plan::Plan& plan, const plan::Submission& submission,
                          std::uint64_t earlier_frames) {
    if (submission.waits_for_earlier_frames && submission.queue != Queue::graphics)
        wait_for(Queue::graphics, earlier_frames);
    for (const plan::SubmissionId other : submission.waits.of(plan.waits)) {
        const Queue queue = plan.submissions[other].queue;
        wait_for(queue, values_[other]);
        if (submission.queue == Queue::graphics) joined_[std::to_underlying(queue)] = values_[other];
    }
}

void Submitter::wait_for(Queue queue, std::uint64_t value) {
    add_highest(work_.waits, store_.context().queue(queue).timeline().semaphore(), value);
}

/// Makes the graphics queue wait for whatever it has not waited for yet.
Result<std::uint64_t> Submitter::join() {
    work_.clear();
    for (const Queue queue : {Queue::compute, Queue::transfer})
        if (const auto index = std::to_underlying(queue); signalled_[index] > joined_[index])
            wait_for(queue, signalled_[index]);
    const std::uint64_t last = signalled_[std::to_underlying(Queue::graphics)];
    if (work_.waits.empty() && last != 0) return last;
    return store_.context().queue(Queue::graphics).submit(work_);
}

} // namespace weft::detail
