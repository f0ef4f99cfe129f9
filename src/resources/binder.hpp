#pragma once

#include "resources/graphics_pipeline.hpp"

#include <optional>

namespace weft::detail {

/// Binds pipelines and sets state in one command buffer, leaving out whatever is set already.
class Binder {
public:
    Binder(const Store& store, VkCommandBuffer commands);

    /// A compute or ray-tracing pipeline.
    void bind(const Program& program);
    [[nodiscard]] Result<> bind(const Program& program, const DrawState& state, const TargetFormats& formats,
                                bool depth_read_only);
    void push(VkDeviceAddress root) {
        if (std::exchange(known_.root, root) != root)
            vk_.vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_ALL, 0, sizeof root, &root);
    }
    void bind_indices(VkBuffer buffer, Bytes offset, VkIndexType type);
    void set_viewport(const VkViewport& viewport);
    void set_scissor(const VkRect2D& scissor);

    /// After commands that did not come through here.
    void forget() { known_ = {}; }

private:
    struct Known {
        std::array<VkPipeline, 3> pipelines{}; // Graphics, compute, rays.
        VkDeviceAddress root = 0;
        std::tuple<VkBuffer, Bytes, VkIndexType> indices{};
        std::optional<std::array<float, 6>> viewport;
        std::optional<std::array<std::uint32_t, 4>> scissor;
        std::optional<DrawState> state;
        std::uint32_t colors = 0;
        std::uint32_t samples = 0;
        bool has_topology = false;
    };

    void bind_pipeline(VkPipelineBindPoint point, VkPipeline pipeline);
    template <class Member>
    [[nodiscard]] bool changes(const DrawState& state, Member member) const {
        return !known_.state || (*known_.state).*member != state.*member;
    }
    void set_geometry_state(const DrawState& state, bool meshes);
    void set_depth_state(const DrawState& state);
    void set_stencil_state(const DrawState& state);
    void set_output_state(const DrawState& state, const TargetFormats& formats);

    const Vulkan& vk_;
    VkCommandBuffer commands_;
    VkPipelineLayout layout_;
    VkDescriptorSet heap_;
    DynamicStates dynamic_;
    Known known_;
};

} // namespace weft::detail
