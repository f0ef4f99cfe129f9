// What stage and access masks mean, after "Pipeline Stages" and "Access Types" in Vulkan's specification.
#pragma once

#include <weft/plan.hpp>

namespace weft::plan::verifier {

using Stages = VkPipelineStageFlags2;
using Accesses = VkAccessFlags2;

/// The device's accesses for one use. `ALL_COMMANDS`, `MEMORY_READ` and `MEMORY_WRITE` stay as they are,
/// so that only a mask with the same bit covers them.
struct Touch {
    Stages stages = 0;
    Accesses read = 0;
    Accesses write = 0;

    bool operator==(const Touch&) const = default;
};
[[nodiscard]] Touch touch_of(const Use& use, bool has_contents);

/// How a resolve reads its depth attachment.
inline constexpr Touch resolve_source{VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT};

/// The scope with every bit that its group bits stand for.
[[nodiscard]] Scope spelt_out(Scope scope);

/// The stages that a source mask waits for, and those that a destination mask holds back.
[[nodiscard]] Stages with_earlier_stages(Stages source);
[[nodiscard]] Stages with_later_stages(Stages destination);

/// The queue has all the stages, and each access has a stage that performs it.
[[nodiscard]] bool is_legal(Scope scope, Queue queue);

} // namespace weft::plan::verifier
