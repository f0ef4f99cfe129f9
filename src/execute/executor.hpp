// Runs frames: finds the plan, binds it, records what changed, submits, and tidies up.
#pragma once

#include "execute/plan_cache.hpp"
#include "execute/submitter.hpp"

#include <weft/gpu.hpp>

namespace weft::detail {

class Executor : public std::enable_shared_from_this<Executor> {
public:
    Executor(std::shared_ptr<Store> store, const GpuOptions& options);
    Executor(const Executor&) = delete;
    ~Executor();

    [[nodiscard]] Frame begin_frame();
    /// Closes the frame, whatever happens.
    [[nodiscard]] Result<Fence> submit(Declaration& frame);

    [[nodiscard]] const FrameReport& last_frame() const { return report_; }
    [[nodiscard]] const GpuTimes& times();
    [[nodiscard]] MemoryReport memory() const;

    FrameSettings settings;

private:
    [[nodiscard]] FrameSlot& slot(std::uint64_t frames_ahead = 0) {
        return slots_[(std::to_underlying(now_) + frames_ahead) % slots_.size()];
    }
    Result<> reclaim(FrameSlot& slot);
    Result<std::uint64_t> run();
    Result<> bind(PlanCache::Entry& entry);
    Result<> record(PlanCache::Entry& entry);
    Result<> await_checks(FrameSlot& submitted);
    /// Adds to `device_lost` whatever is known of the cause.
    Error explained(Error error);
    void tidy();

    std::shared_ptr<Store> store_;
    Jobs* jobs_;
    std::uint32_t keep_unused_frames_;
    std::deque<FrameSlot> slots_;
    std::mutex data_mutex_;
    CommandBuffers command_buffers_;
    TransientPool transients_;
    PlanCache plans_;
    Submitter submitter_;
    Declaration declaration_;

    FrameNumber now_{};
    FrameNumber last_new_plan_{};
    std::uint64_t last_blockable_ = 0; // The last checked frame that waited for a fence.
    FrameReport report_;
    GpuTimes times_;
};

} // namespace weft::detail
