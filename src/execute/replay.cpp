#include "execute/replay.hpp"

namespace weft::detail {
namespace {

/// A pass that has changed within this many rounds is expected to change again.
constexpr std::uint64_t restless_rounds = 64;
/// Fewer bytes of steady commands than this cost less to record than a command buffer of their own does.
constexpr std::size_t shortest_steady_stretch = 256;
/// Enough for the images of a swapchain, times those of a history.
constexpr std::size_t recordings_per_slot = 12;

} // namespace

Result<> Replay::take_in(LiveFrame& frame, std::uint32_t jobs, bool reuse) {
    if (++round_ == 1) {
        passes_.resize(frame.declaration.passes.size());
        regions_.resize(passes_.size());
    }
    compare(frame, reuse);
    if (std::exchange(needs_cutting_, false)) cut(frame, jobs);
    return write_roots(frame);
}

void Replay::compare(const LiveFrame& frame, bool reuse) {
    auto stretch = stretches_.begin();
    const std::vector<plan::Step>& steps = frame.cached.plan().steps;
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        const PassRecord& pass = *frame.declaration.passes[steps[step].pass];
        PassMemory& memory = passes_[pass.id];
        RootRegion& region = regions_[pass.id];
        const Bytes roots{pass.roots.size()};
        if (reuse && memory.commands == pass.commands && roots <= region.capacity) continue;

        memory.commands.assign(pass.commands);
        if (roots > region.capacity) {
            region = {root_bytes_, round_ == 1 ? roots : align_up(roots + roots / 2, pointer_alignment)};
            root_bytes_ += region.capacity;
        }
        if (round_ == 1) continue;
        memory.changed_in_round = round_;
        needs_cutting_ = true;
        while (stretch->steps.end <= step) ++stretch;
        for (Recording& recording : stretch->recordings) recording.stale = true;
    }
}

/// Fields are patched in the CPU's copy, so that mapped memory is written once and in order.
Result<> Replay::write_roots(LiveFrame& frame) {
    const Declaration& declaration = frame.declaration;
    const CachedFrame& cached = frame.cached;
    WEFT_SET(const BumpAllocator::Block block, frame.slot.roots.allocate(root_bytes_, pointer_alignment));
    frame.roots = block.address();
    for (const plan::Step step : cached.plan().steps) {
        PassRecord& pass = *declaration.passes[step.pass];
        if (pass.roots.size() == 0) continue;
        for (const Patch patch : pass.patches) {
            std::byte* const field = pass.roots.data() + patch.offset;
            const std::uint64_t value =
                cached.field_value(cached.use_id(pass, patch.use), load<Token>(field));
            std::memcpy(field, &value, sizeof value);
        }
        std::memcpy(block.data + regions_[step.pass].offset.count, pass.roots.data(), pass.roots.size());
    }
    for (const NestedPatch& patch : declaration.nested_patches) {
        if (!cached.plan().graph.live[patch.pass->id]) continue;
        const NestedField& field = declaration.nested_fields[patch.field];
        const std::uint64_t value = cached.field_value(cached.use_id(*patch.pass, patch.use), field.token);
        std::memcpy(field.value, &value, sizeof value);
    }
    return {};
}

/// A stretch whose bounds stay where they were keeps its recordings.
void Replay::cut(const LiveFrame& frame, std::uint32_t jobs) {
    const plan::Plan& plan = frame.cached.plan();
    cuts_.clear();
    for (const plan::SubmissionId id : plan.submissions.ids()) cut_submission(frame, id, jobs);
    if (!std::ranges::equal(cuts_, stretches_, {}, {}, &Stretch::steps)) {
        std::vector<Stretch> old = std::exchange(stretches_, {});
        for (const StepRange steps : cuts_) {
            const auto same = std::ranges::lower_bound(
                old, steps.begin, {}, [](const Stretch& stretch) { return stretch.steps.begin; });
            stretches_.push_back(same != old.end() && same->steps == steps ? std::move(*same)
                                                                           : Stretch{steps});
        }
    }
    for (Stretch& stretch : stretches_)
        stretch.has_callback =
            std::any_of(&plan.steps[stretch.steps.begin], plan.steps.data() + stretch.steps.end,
                        [&](plan::Step step) { return frame.declaration.passes[step.pass]->has_callback; });
}

void Replay::cut_submission(const LiveFrame& frame, plan::SubmissionId id, std::uint32_t jobs) {
    const plan::Plan& plan = frame.cached.plan();
    const auto batches = plan.submissions[id].batches.of(plan.batches);
    const std::uint32_t end = batches.back().steps.first + batches.back().steps.count;
    // Cuts fall between rendering scopes.
    const auto next_scope = [&](std::uint32_t step) {
        while (step < end && plan.steps[step].continues_rendering) ++step;
        return step;
    };
    const auto add = [&](std::uint32_t first, std::uint32_t last, std::uint32_t pieces) {
        for (; first < last; --pieces) {
            const std::uint32_t piece_end = next_scope(first + (last - first + pieces - 1) / pieces);
            cuts_.push_back({id, std::exchange(first, piece_end), piece_end});
        }
    };

    // [restless, steady) has to be recorded, or is too short to keep; [steady, step) is unchanged.
    std::uint32_t restless = batches.front().steps.first;
    std::uint32_t steady = restless;
    std::size_t steady_bytes = 0;
    const auto close_steady_run = [&](std::uint32_t run_end) {
        if (steady_bytes < shortest_steady_stretch) return;
        add(restless, steady, jobs);
        add(steady, run_end, 1);
        restless = run_end;
    };
    for (std::uint32_t step = restless; step < end;) {
        const std::uint32_t scope = std::exchange(step, next_scope(step + 1));
        bool changes = false;
        std::size_t bytes = 0;
        for (const plan::Step member : std::span(plan.steps).subspan(scope, step - scope)) {
            const std::uint64_t changed = passes_[member.pass].changed_in_round;
            const PassRecord& pass = *frame.declaration.passes[member.pass];
            changes |= pass.has_callback || (changed != 0 && round_ - changed < restless_rounds);
            bytes += pass.commands.size();
        }
        if (changes) {
            close_steady_run(scope);
            steady = step;
        }
        steady_bytes = changes ? 0 : steady_bytes + bytes;
    }
    close_steady_run(end);
    add(restless, end, restless == steady ? 1 : jobs);
}

/// Returns whether the chosen recording can be replayed. If not, it is empty and is to be recorded.
bool Replay::choose_recording(const LiveFrame& frame, Stretch& stretch) {
    Recording* spare = nullptr;
    std::size_t in_slot = 0;
    const auto choose = [&](Recording& recording) {
        stretch.chosen = &recording - stretch.recordings.data();
        recording.used_in_round = round_;
    };
    for (Recording& recording : stretch.recordings) {
        if (recording.slot != frame.slot.index) continue;
        ++in_slot;
        recording.stale |= stretch.has_callback || recording.roots != frame.roots ||
                           recording.timer != frame.slot.timer.pool_uid();
        if (!recording.stale && std::ranges::all_of(recording.outsiders, [&](const Outsider& it) {
                return it.is_unchanged(frame);
            }))
            return choose(recording), true;
        if (!spare || std::pair(!recording.stale, recording.used_in_round) <
                          std::pair(!spare->stale, spare->used_in_round))
            spare = &recording;
    }

    if (spare == nullptr || (!spare->stale && in_slot < recordings_per_slot)) {
        spare = &stretch.recordings.emplace_back();
    } else if (!spare->stale) {
        // Its imports never come round again, so the passes that name them are as good as changing.
        for (const Outsider& outsider : spare->outsiders)
            if (!outsider.is_unchanged(frame)) passes_[outsider.pass].changed_in_round = round_;
        needs_cutting_ = true;
    }
    spare->commands.recycle(); // The slot's last frame has finished.
    spare->slot = frame.slot.index;
    spare->stale = true;
    choose(*spare);
    return false;
}

Result<std::uint32_t> Replay::record(const LiveFrame& frame, CommandBuffers& buffers, Jobs* jobs) {
    pending_.clear();
    std::uint32_t passes = 0;
    for (Stretch& stretch : stretches_)
        if (!choose_recording(frame, stretch)) {
            pending_.push_back(&stretch);
            passes += stretch.steps.end - stretch.steps.begin;
        }

    if (jobs == nullptr || pending_.size() < 2) {
        for (Stretch* stretch : pending_) WEFT_TRY(record_one(frame, *stretch, buffers, 0));
        return passes;
    }
    // Each job takes the same stretches every frame, so their command buffers stay in its pool.
    const std::uint32_t width = std::min(buffers.job_count(), count_of(pending_));
    outcomes_.assign(pending_.size(), {});
    jobs->run(width, [&](std::uint32_t job) {
        for (std::size_t index = job; index < pending_.size(); index += width)
            outcomes_[index] = record_one(frame, *pending_[index], buffers, job);
    });
    for (Result<>& outcome : outcomes_) WEFT_TRY(std::move(outcome));
    return passes;
}

Result<> Replay::record_one(const LiveFrame& frame, Stretch& stretch, CommandBuffers& buffers,
                            std::uint32_t job) {
    Recording& recording = stretch.recordings[stretch.chosen];
    WEFT_SET(CommandPool* const pool,
             buffers.pool(job, frame.cached.plan().submissions[stretch.steps.submission].queue));
    WEFT_SET(VkCommandBuffer commands, pool->begin(stretch.has_callback));
    recording.outsiders.clear();
    if (Result<> done =
            record_stretch(frame, stretch.steps, regions_, commands, recording.outsiders).and_then([&] {
                return pool->end(commands);
            });
        !done) {
        pool->give_back(commands, false);
        return done;
    }
    recording.commands = CommandBuffer(buffers, *pool, commands);
    recording.roots = frame.roots;
    recording.timer = frame.slot.timer.pool_uid();
    recording.stale = false;
    return {};
}

} // namespace weft::detail
