#pragma once

#include "execute/replay.hpp"

namespace weft::detail {

/// Sends a recorded frame to the queues. Every frame ends on the graphics queue, so one value on that
/// timeline stands for all of it, and for all frames before it.
class Submitter {
public:
    explicit Submitter(Store& store) : store_(store) {}

    /// Returns that value. After a failure, whatever part of the frame was submitted has finished.
    [[nodiscard]] Result<std::uint64_t> submit(Declaration& frame, const CachedFrame& cached,
                                               const Replay& replay);

private:
    Result<std::uint64_t> submit_all(Declaration& frame, const CachedFrame& cached, const Replay& replay);
    void add_waits(const plan::Plan& plan, const plan::Submission& submission, std::uint64_t earlier_frames);
    void wait_for(Queue queue, std::uint64_t value);
    Result<std::uint64_t> join();

    Store& store_;
    Work work_;
    Table<plan::SubmissionId, std::uint64_t> values_;
    Moment signalled_{}; // By this frame.
    Moment joined_{};    // Waited for by this frame's graphics submissions.
};

} // namespace weft::detail
