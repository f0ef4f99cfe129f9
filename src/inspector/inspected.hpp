// What the inspector's pages share: the frame, and how its parts are worded and coloured.
#pragma once

#include <weft/report.hpp>
#include <weft/statistics.hpp>

#include <imgui.h>

namespace weft::inspector {

struct Inspected {
    explicit Inspected(std::shared_ptr<const PlannedFrame> of);

    std::shared_ptr<const PlannedFrame> planned;
    const plan::FrameDescription& frame;
    const plan::Plan& plan;
    capture::Names names;
    capture::Explanation explanation;
    plan::Peak peak;
};

/// "1280x720 R8G8B8A8_UNORM, 5 mips", or a buffer's size.
[[nodiscard]] std::string describe(const plan::Resource& resource);
[[nodiscard]] ImVec4 color_of(Queue queue);

// Names are the user's, so they never become a format or an ImGui label.

void text(std::string_view words);
void quiet_text(std::string_view words);
void queue_text(Queue queue);
/// A selectable row. Returns whether it was clicked.
bool choice(int id, std::string_view words, bool is_chosen);

} // namespace weft::inspector
