// What recording a frame's commands needs, and what it leaves behind.
#pragma once

#include "execute/cached_frame.hpp"
#include "execute/command_buffers.hpp"
#include "execute/frame_slot.hpp"

namespace weft::detail {

/// The frame being submitted. Recording threads share it, and change nothing in it but the slot's data.
struct LiveFrame {
    const Declaration& declaration;
    const CachedFrame& cached;
    FrameSlot& slot;
    std::mutex& data_mutex;
    VkDeviceAddress roots = 0; ///< Of the slot's memory for all roots.
};

/// An import or some frame data that recorded commands name. The next frame may have another in its place.
struct Outsider {
    PassId pass{};
    bool is_data = false;
    std::uint32_t index = 0; ///< A `ResourceId` or a `DataId`.
    Uid uid{};
    Bytes offset{};

    [[nodiscard]] bool is_unchanged(const LiveFrame& frame) const {
        if (!is_data) return frame.cached.state(ResourceId{index}).uid == uid;
        const Data& data = frame.declaration.data[DataId{index}];
        return data.buffer->uid == uid && data.range.offset == offset;
    }
    bool operator==(const Outsider&) const = default;
};

/// Consecutive steps of one submission, which share a command buffer.
struct StepRange {
    plan::SubmissionId submission{};
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool operator==(const StepRange&) const = default;
};

/// Where a pass's roots lie within the frame's. It has room to spare once it has grown, so that one pass's
/// draws can come and go without moving the roots of any other.
struct RootRegion {
    Bytes offset{};
    Bytes capacity{};
};

/// Records barriers, rendering scopes and commands, and notes the outsiders that they name.
[[nodiscard]] Result<> record_stretch(const LiveFrame& frame, StepRange steps,
                                      const Table<PassId, RootRegion>& regions, VkCommandBuffer commands,
                                      std::vector<Outsider>& outsiders);

} // namespace weft::detail
