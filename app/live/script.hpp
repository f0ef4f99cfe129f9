// What each use of a frame does in `weft check`, chosen so that every result is defined.
#pragma once

#include "live_frame.hpp"

namespace weft::app {

enum class Role : std::uint8_t {
    input,
    output,
    target,
    arguments,
    indices,
    declared, ///< Only declared: no command can make the use, or the result would be undefined.
};

struct ScriptUse : LiveUse {
    Role role = Role::declared;
    bool has_contents = false; ///< All of the range was written before this pass.
};

struct Script {
    /// The frame's passes, and then a kept pass for each import, which reads all of it.
    plan::FrameDescription description{};
    std::uint32_t frame_passes = 0;
    Table<plan::PassId, std::vector<ScriptUse>> uses{};
    Table<plan::ResourceId, bool> holds_arguments{};
};

/// `frame` is runnable. Without `indirect`, arguments are only declared, so garbage cannot hang the GPU.
[[nodiscard]] Script write_script(plan::FrameDescription frame, bool indirect);

} // namespace weft::app
