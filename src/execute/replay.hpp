// The recorded commands of one plan. Roots sit behind pointers, so a frame whose commands are those of an
// earlier one submits the same command buffers again. Passes that keep changing are cut out into stretches
// of their own, and only those are recorded afresh.
#pragma once

#include "execute/recording.hpp"

#include <weft/jobs.hpp>

namespace weft::detail {

class Replay {
public:
    struct Recording {
        CommandBuffer commands;
        std::uint32_t slot = 0;
        bool stale = true;
        VkDeviceAddress roots = 0;
        Uid timer{};
        std::vector<Outsider> outsiders;
        std::uint64_t used_in_round = 0;
    };

    struct Stretch {
        StepRange steps;
        bool has_callback = false;
        /// One for each slot, and for each set of imports that has been seen with it.
        std::vector<Recording> recordings{};
        std::size_t chosen = 0;

        [[nodiscard]] VkCommandBuffer commands() const { return recordings[chosen].commands.handle(); }
    };

    /// Compares the frame's commands with the last frame's, and writes its roots to the slot's memory.
    [[nodiscard]] Result<> take_in(LiveFrame& frame, std::uint32_t jobs, bool reuse);
    /// Gives every stretch a command buffer, and returns the number of passes that it had to record.
    [[nodiscard]] Result<std::uint32_t> record(const LiveFrame& frame, CommandBuffers& buffers, Jobs* jobs);

    /// In the order of the plan's steps.
    [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

private:
    struct PassMemory {
        ByteStream commands;
        std::uint64_t changed_in_round = 0; // 0 for never.
    };

    void compare(const LiveFrame& frame, bool reuse);
    [[nodiscard]] Result<> write_roots(LiveFrame& frame);
    void cut(const LiveFrame& frame, std::uint32_t jobs);
    void cut_submission(const LiveFrame& frame, plan::SubmissionId id, std::uint32_t jobs);
    [[nodiscard]] bool choose_recording(const LiveFrame& frame, Stretch& stretch);
    [[nodiscard]] Result<> record_one(const LiveFrame& frame, Stretch& stretch, CommandBuffers& buffers,
                                      std::uint32_t job);

    std::uint64_t round_ = 0; // Counts the frames that used this plan.
    bool needs_cutting_ = true;
    Table<PassId, PassMemory> passes_;
    Table<PassId, RootRegion> regions_;
    Bytes root_bytes_;
    std::vector<Stretch> stretches_;

    // Kept for their storage.
    std::vector<StepRange> cuts_;
    std::vector<Stretch*> pending_;
    std::vector<Result<>> outcomes_;
};

} // namespace weft::detail
