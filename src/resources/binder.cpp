#include "resources/binder.hpp"

#include "resources/store.hpp"

namespace weft::detail {

Binder::Binder(const Store& store, VkCommandBuffer commands)
    : vk_(store.vk()), commands_(commands), layout_(store.heap().pipeline_layout()),
      heap_(store.heap().set()), dynamic_(store.context().features()) {}

void Binder::bind(const Program& program) {
    const bool computes = program.stages == VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    bind_pipeline(computes ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR,
                  program.build().pipeline.get());
}

Result<> Binder::bind(const Program& program, const DrawState& state, const TargetFormats& formats,
                      bool depth_read_only) {
    WEFT_SET(const DrawState effective, effective_state(program, state, formats, depth_read_only));
    WEFT_SET(VkPipeline pipeline, program.variant(variant_key(dynamic_, effective, formats)));
    bind_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    set_geometry_state(effective, program.uses_meshes());
    set_depth_state(effective);
    set_stencil_state(effective);
    set_output_state(effective, formats);
    known_.state = effective;
    return {};
}

void Binder::bind_pipeline(VkPipelineBindPoint point, VkPipeline pipeline) {
    VkPipeline& bound = known_.pipelines[std::min<std::size_t>(point, 2)];
    if (bound == VK_NULL_HANDLE)
        vk_.vkCmdBindDescriptorSets(commands_, point, layout_, 0, 1, &heap_, 0, nullptr);
    if (std::exchange(bound, pipeline) != pipeline) vk_.vkCmdBindPipeline(commands_, point, pipeline);
}

void Binder::bind_indices(VkBuffer buffer, Bytes offset, VkIndexType type) {
    const std::tuple wanted{buffer, offset, type};
    if (std::exchange(known_.indices, wanted) != wanted)
        vk_.vkCmdBindIndexBuffer(commands_, buffer, offset.count, type);
}

void Binder::set_viewport(const VkViewport& viewport) {
    const auto wanted = std::bit_cast<std::array<float, 6>>(viewport);
    if (std::exchange(known_.viewport, wanted) != wanted) vk_.vkCmdSetViewport(commands_, 0, 1, &viewport);
}

void Binder::set_scissor(const VkRect2D& scissor) {
    const auto wanted = std::bit_cast<std::array<std::uint32_t, 4>>(scissor);
    if (std::exchange(known_.scissor, wanted) != wanted) vk_.vkCmdSetScissor(commands_, 0, 1, &scissor);
}

void Binder::set_geometry_state(const DrawState& state, bool meshes) {
    // A mesh pipeline has no dynamic topology, so binding one unsets it.
    const bool had_topology = std::exchange(known_.has_topology, !meshes);
    if (!meshes && (!had_topology || changes(state, &DrawState::topology)))
        vk_.vkCmdSetPrimitiveTopology(commands_, static_cast<VkPrimitiveTopology>(state.topology));
    if (!meshes && (!had_topology || changes(state, &DrawState::primitive_restart)))
        vk_.vkCmdSetPrimitiveRestartEnable(commands_, state.primitive_restart);
    if (changes(state, &DrawState::cull)) vk_.vkCmdSetCullMode(commands_, std::to_underlying(state.cull));
    if (changes(state, &DrawState::front_face))
        vk_.vkCmdSetFrontFace(commands_, static_cast<VkFrontFace>(state.front_face));
    if (changes(state, &DrawState::line_width)) vk_.vkCmdSetLineWidth(commands_, state.line_width);
    if (dynamic_.polygon && changes(state, &DrawState::polygon))
        vk_.vkCmdSetPolygonModeEXT(commands_, static_cast<VkPolygonMode>(state.polygon));
}

void Binder::set_depth_state(const DrawState& state) {
    if (changes(state, &DrawState::depth_test) || changes(state, &DrawState::depth_write)) {
        vk_.vkCmdSetDepthTestEnable(commands_, state.depth_test != Compare::always || state.depth_write);
        vk_.vkCmdSetDepthWriteEnable(commands_, state.depth_write);
        vk_.vkCmdSetDepthCompareOp(commands_, static_cast<VkCompareOp>(state.depth_test));
    }
    if (changes(state, &DrawState::depth_bias)) {
        const DepthBias& bias = state.depth_bias;
        vk_.vkCmdSetDepthBiasEnable(commands_, bias != DepthBias{});
        if (bias != DepthBias{}) vk_.vkCmdSetDepthBias(commands_, bias.constant, bias.clamp, bias.slope);
    }
    if (dynamic_.depth_clamp && changes(state, &DrawState::depth_clamp))
        vk_.vkCmdSetDepthClampEnableEXT(commands_, state.depth_clamp);
}

void Binder::set_stencil_state(const DrawState& state) {
    if (!changes(state, &DrawState::stencil) && !changes(state, &DrawState::back_stencil)) return;
    const bool tests = state.stencil != Stencil{} || state.back_stencil != Stencil{};
    vk_.vkCmdSetStencilTestEnable(commands_, tests);
    if (!tests) return;
    const auto set = [this](VkStencilFaceFlags faces, const Stencil& stencil) {
        vk_.vkCmdSetStencilOp(
            commands_, faces, static_cast<VkStencilOp>(stencil.fail), static_cast<VkStencilOp>(stencil.pass),
            static_cast<VkStencilOp>(stencil.depth_fail), static_cast<VkCompareOp>(stencil.compare));
        vk_.vkCmdSetStencilReference(commands_, faces, stencil.reference);
        vk_.vkCmdSetStencilCompareMask(commands_, faces, stencil.compare_mask);
        vk_.vkCmdSetStencilWriteMask(commands_, faces, stencil.write_mask);
    };
    const bool same = state.stencil == state.back_stencil;
    set(same ? VK_STENCIL_FACE_FRONT_AND_BACK : VK_STENCIL_FACE_FRONT_BIT, state.stencil);
    if (!same) set(VK_STENCIL_FACE_BACK_BIT, state.back_stencil);
}

void Binder::set_output_state(const DrawState& state, const TargetFormats& formats) {
    const std::uint32_t colors = color_count(formats);
    const bool more_colors = std::exchange(known_.colors, colors) < colors;
    if (colors > 0 && (more_colors || changes(state, &DrawState::blend))) {
        std::array<VkBool32, max_color_targets> enables{};
        std::array<VkColorBlendEquationEXT, max_color_targets> equations{};
        std::array<VkColorComponentFlags, max_color_targets> masks{};
        for (std::uint32_t slot = 0; slot < colors; ++slot) {
            const Blend& blend = state.blend.targets[slot];
            enables[slot] = blend.enabled();
            equations[slot] = to_vk(blend);
            masks[slot] = blend.write_mask;
        }
        if (dynamic_.blend) vk_.vkCmdSetColorBlendEnableEXT(commands_, 0, colors, enables.data());
        // One at a time: lavapipe gives the first equation of a call to all of its targets.
        for (std::uint32_t slot = 0; dynamic_.blend && slot < colors; ++slot)
            vk_.vkCmdSetColorBlendEquationEXT(commands_, slot, 1, &equations[slot]);
        if (dynamic_.write_mask) vk_.vkCmdSetColorWriteMaskEXT(commands_, 0, colors, masks.data());
    }
    if (changes(state, &DrawState::blend_constant))
        vk_.vkCmdSetBlendConstants(commands_, state.blend_constant.data());

    const bool other_samples = std::exchange(known_.samples, formats.samples) != formats.samples;
    if (dynamic_.sample_mask && (other_samples || changes(state, &DrawState::sample_mask))) {
        const std::array mask{state.sample_mask, state.sample_mask};
        vk_.vkCmdSetSampleMaskEXT(commands_, static_cast<VkSampleCountFlagBits>(formats.samples),
                                  mask.data());
    }
    if (dynamic_.alpha_to_coverage && changes(state, &DrawState::alpha_to_coverage))
        vk_.vkCmdSetAlphaToCoverageEnableEXT(commands_, state.alpha_to_coverage);
}

} // namespace weft::detail
