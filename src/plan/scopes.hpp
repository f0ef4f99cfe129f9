// The stages and accesses of a use, and sets of them.
#pragma once

#include <weft/plan.hpp>

namespace weft::plan {

constexpr Scope& operator|=(Scope& scope, Scope other) {
    scope.stages |= other.stages;
    scope.accesses |= other.accesses;
    return scope;
}

constexpr bool includes(Scope whole, Scope part) {
    return ((part.stages & ~whole.stages) | (part.accesses & ~whole.accesses)) == 0;
}

/// As the source of a barrier: only writes need to be made available.
constexpr Scope without_reads(Scope scope) {
    constexpr VkAccessFlags2 all_writes =
        VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
        VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT |
        VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR | VK_ACCESS_2_MEMORY_WRITE_BIT;
    return {scope.stages, scope.accesses & all_writes};
}

/// The stages that a barrier on the queue may name.
[[nodiscard]] VkPipelineStageFlags2 stages_of(Queue queue);

/// Of the use alone.
[[nodiscard]] Scope scope_of(const Use& use);

/// Of every use, with what the other uses of its pass add.
[[nodiscard]] Table<UseId, Scope> find_scopes(const FrameDescription& frame);

} // namespace weft::plan
