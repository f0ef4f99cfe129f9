// Checked mode's work on the GPU: poison, the slots that each pass may index, and how far the frame got.
// It relies on that mode's plans, which have one queue and one pass a batch.
#pragma once

#include "execute/cached_frame.hpp"
#include "resources/bump_allocator.hpp"

namespace weft::detail {

/// For one frame in flight.
class FrameChecks {
public:
    explicit FrameChecks(Store& store) : store_(store) {}

    [[nodiscard]] Result<> start(const CachedFrame& cached, BumpAllocator& memory);
    void stop() { planned_.reset(); }
    [[nodiscard]] bool is_running() const { return planned_ != nullptr; }

    void record_before(VkCommandBuffer commands, const CachedFrame& cached, PassId pass) const;
    void record_after(VkCommandBuffer commands, PassId pass) const;
    /// After recording, since callbacks may have made views.
    [[nodiscard]] Result<> list_slots(const CachedFrame& cached, BumpAllocator& memory) const;

    /// Once the frame has finished, and before its memory is reset. Stops the checks.
    [[nodiscard]] Result<> review();
    /// Quoted and joined; empty if the frame was not checked, or has finished.
    [[nodiscard]] std::string passes_in_flight() const;

private:
    enum class Progress : std::uint32_t { waiting, running, finished };

    /// Starts as `WeftPassCheck` in checks.glsl does.
    struct PassCheck {
        VkDeviceAddress declared_keys = 0;
        std::uint32_t count = 0;
        std::uint32_t stray_key = 0;
        Progress progress = Progress::waiting;
    };

    [[nodiscard]] static Bytes offset_of(PassId pass) {
        return Bytes{sizeof(PassCheck)} * std::to_underlying(pass);
    }
    [[nodiscard]] PassCheck read(PassId pass) const {
        return load<PassCheck>(block_.data + offset_of(pass).count);
    }
    void record_progress(VkCommandBuffer commands, PassId pass, Progress progress) const;

    Store& store_;
    std::shared_ptr<const PlannedFrame> planned_;
    BumpAllocator::Block block_;
    Table<ResourceId, const plan::Use*> first_uses_;
};

} // namespace weft::detail
