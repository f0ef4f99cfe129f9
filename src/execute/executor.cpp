#include "execute/executor.hpp"

namespace weft::detail {

Executor::Executor(std::shared_ptr<Store> store, const GpuOptions& options)
    : store_(std::move(store)), jobs_(options.jobs), keep_unused_frames_(options.keep_unused_frames),
      command_buffers_(store_->context(), jobs_ ? std::max(jobs_->width(), 1U) : 1), transients_(*store_),
      submitter_(*store_), declaration_(*store_, jobs_ != nullptr) {
    for (std::uint32_t index = 0; index < options.frames_in_flight; ++index)
        slots_.emplace_back(*store_, index);
}

Executor::~Executor() {
    // Uploads may fail to flush, but frames must have finished either way.
    std::ignore = store_->wait_idle();
    std::ignore = store_->context().wait(store_->context().submitted());
}

Frame Executor::begin_frame() {
    if (declaration_.is_open()) {
        struct Refused {
            std::shared_ptr<Store> store;
            Declaration declaration{*store, false};
        };
        const auto refused = std::make_shared<Refused>(store_);
        refused->declaration.fail({ErrorCode::frame_open, "a frame was begun while another was still open"});
        return Frame({refused, &refused->declaration});
    }
    Result<> reclaimed = reclaim(slot());
    store_->collect(); // What was dropped between frames need not wait for this one.
    declaration_.open(slot().data);
    if (!reclaimed) declaration_.fail(std::move(reclaimed).error());
    return Frame({shared_from_this(), &declaration_});
}

Result<> Executor::reclaim(FrameSlot& slot) {
    const TimelineState& timeline = store_->context().queue(Queue::graphics).timeline();
    WEFT_TRY(slot.roots.reset_after(timeline, slot.done_at));
    Result<> findings = slot.checks.review();
    WEFT_TRY(slot.data.reset_after(timeline, slot.done_at));
    slot.timer.read(times_);
    return findings;
}

Result<Fence> Executor::submit(Declaration& frame) {
    if (&frame != &declaration_) {
        const Result<> finished = frame.finish();
        std::ignore = frame.close(std::nullopt);
        if (!finished) return std::unexpected(finished.error());
        return fail(ErrorCode::foreign_handle, "the frame belongs to another Gpu");
    }

    FrameSlot& current = slot();
    const Result<std::uint64_t> done_at = run();
    Result<> outcome = frame.close(done_at ? std::optional(*done_at) : std::nullopt);
    if (!done_at) {
        Error error = explained(done_at.error());
        current.timer.stop();
        current.checks.stop();
        return std::unexpected(std::move(error));
    }
    current.done_at = *done_at;
    now_ = FrameNumber{std::to_underlying(now_) + 1};
    if (outcome && current.checks.is_running()) outcome = await_checks(current);
    tidy();
    if (!outcome) return std::unexpected(explained(std::move(outcome).error()));
    return store_->fence(Queue::graphics, *done_at);
}

Result<std::uint64_t> Executor::run() {
    WEFT_TRY(declaration_.finish());
    const std::optional<std::uint64_t> seed = store_->context().check_seed();
    const PlanOptions options =
        seed ? PlanOptions{.alias = settings.plan.alias, .shuffle_seed = seed} : settings.plan;
    WEFT_SET(const PlanCache::Found found, plans_.find(declaration_, options, now_));
    report_ = found.entry.cached.report();
    report_.plan_was_cached = found.was_cached;
    if (!found.was_cached) last_new_plan_ = now_;

    WEFT_TRY(bind(found.entry));
    WEFT_TRY(record(found.entry));
    return submitter_.submit(declaration_, found.entry.cached, found.entry.replay);
}

/// A frame that waits for something which this thread may yet signal is left alone, as are those behind
/// it. Their findings come when their slots are next used.
Result<> Executor::await_checks(FrameSlot& submitted) {
    const TimelineState& timeline = store_->context().queue(Queue::graphics).timeline();
    if (std::ranges::any_of(declaration_.handshakes,
                            [](const Handshake& it) { return it.timeline && !it.signals; }))
        last_blockable_ = submitted.done_at;
    if (!timeline.has_reached(last_blockable_)) return {};
    WEFT_TRY(timeline.wait(submitted.done_at));
    return submitted.checks.review();
}

Error Executor::explained(Error error) {
    if (error.code != ErrorCode::device_lost) return error;
    for (std::size_t age = 0; age < slots_.size(); ++age)
        if (const std::string passes = slot(age).checks.passes_in_flight(); !passes.empty()) {
            error.message += "; in flight: " + passes;
            break;
        }
    if (const std::string report = store_->context().fault_report(); !report.empty())
        error.message += "; the driver reports: " + report;
    return error;
}

Result<> Executor::bind(PlanCache::Entry& entry) {
    const auto attempt = [&]() -> Result<> {
        if (!entry.cached.is_bound()) {
            entry.unbind();
            Result<> bound = entry.cached.bind(declaration_, transients_);
            plans_.unbind_displaced();
            WEFT_TRY(std::move(bound));
        }
        return entry.cached.adopt_imports(declaration_);
    };
    Result<> bound = attempt();
    if (bound ||
        (bound.error().code != ErrorCode::out_of_memory && bound.error().code != ErrorCode::heap_full))
        return bound;

    // Other plans may be holding what this one lacks.
    plans_.unbind_all();
    transients_.release_heaps();
    WEFT_TRY(store_->wait_idle());
    transients_.collect();
    return attempt();
}

Result<> Executor::record(PlanCache::Entry& entry) {
    FrameSlot& current = slot();
    if (settings.timing) WEFT_TRY(current.timer.start(entry.cached.planned()));
    const bool checked = store_->slot_checks() != nullptr;
    if (checked) WEFT_TRY(current.checks.start(entry.cached, current.data));
    LiveFrame frame{declaration_, entry.cached, current, data_mutex_};
    WEFT_TRY(entry.replay.take_in(frame, command_buffers_.job_count(), settings.replay && !checked));
    WEFT_SET(report_.recorded_passes, entry.replay.record(frame, command_buffers_, jobs_));
    if (checked) WEFT_TRY(current.checks.list_slots(entry.cached, current.data));
    WEFT_TRY(current.roots.flush());
    return current.data.flush();
}

void Executor::tidy() {
    plans_.evict_unused(now_, std::uint64_t{keep_unused_frames_} + 1);
    if (std::to_underlying(now_) % keep_unused_frames_ == 0) {
        if (transients_.review_heaps(frames_between(last_new_plan_, now_) > keep_unused_frames_))
            plans_.unbind_displaced();
        store_->uploader().trim();
        store_->readbacks().trim();
    }
    transients_.collect();
    command_buffers_.collect();
}

const GpuTimes& Executor::times() {
    const TimelineState& timeline = store_->context().queue(Queue::graphics).timeline();
    for (std::size_t age = 0; age < slots_.size() && timeline.has_reached(slot(age).done_at); ++age)
        slot(age).timer.read(times_);
    return times_;
}

MemoryReport Executor::memory() const {
    return {store_->context().allocator().allocated(), transients_.heap_bytes(), transients_.handle_count(),
            plans_.size(), store_->heap().used_slots()};
}

} // namespace weft::detail
