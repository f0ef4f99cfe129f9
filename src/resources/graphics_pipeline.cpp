#include "resources/graphics_pipeline.hpp"

#include "base/fail.hpp"
#include "resources/store.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// A dynamic topology must stay within its pipeline's class.
Topology topology_class(Topology topology) {
    if (topology == Topology::points) return Topology::points;
    return topology <= Topology::line_strip ? Topology::lines : Topology::triangles;
}

std::string_view feature_lacking(const Context& context, const Program& program, const DrawState& state,
                                 const TargetFormats& formats) {
    const Features& features = context.features();
    const auto blends = std::span(state.blend.targets).first(color_count(formats));
    if (state.line_width != 1 && !features.core.wideLines) return "wideLines";
    if (state.polygon != Polygon::fill && !features.core.fillModeNonSolid) return "fillModeNonSolid";
    if (state.depth_bias.clamp != 0 && !features.core.depthBiasClamp) return "depthBiasClamp";
    if (state.depth_clamp && !features.core.depthClamp) return "depthClamp";
    if (!features.core.independentBlend &&
        std::ranges::adjacent_find(blends, std::not_equal_to{}) != blends.end())
        return "independentBlend";
    if (formats.view_mask != 0 && program.uses_meshes() && !features.mesh_shader.multiviewMeshShader)
        return "multiviewMeshShader";
    return "";
}

std::vector<VkDynamicState> dynamic_state_list(const DynamicStates& dynamic, bool meshes) {
    std::vector states{VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
                       VK_DYNAMIC_STATE_CULL_MODE,          VK_DYNAMIC_STATE_FRONT_FACE,
                       VK_DYNAMIC_STATE_LINE_WIDTH,         VK_DYNAMIC_STATE_BLEND_CONSTANTS,
                       VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,  VK_DYNAMIC_STATE_DEPTH_BIAS,
                       VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,  VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
                       VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,   VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
                       VK_DYNAMIC_STATE_STENCIL_OP,         VK_DYNAMIC_STATE_STENCIL_REFERENCE,
                       VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK};
    const auto add = [&](bool wanted, VkDynamicState state) {
        if (wanted) states.push_back(state);
    };
    add(!meshes, VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY);
    add(!meshes, VK_DYNAMIC_STATE_PRIMITIVE_RESTART_ENABLE);
    add(dynamic.blend, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT);
    add(dynamic.blend, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT);
    add(dynamic.write_mask, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT);
    add(dynamic.polygon, VK_DYNAMIC_STATE_POLYGON_MODE_EXT);
    add(dynamic.sample_mask, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT);
    add(dynamic.alpha_to_coverage, VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT);
    add(dynamic.depth_clamp, VK_DYNAMIC_STATE_DEPTH_CLAMP_ENABLE_EXT);
    return states;
}

VkPipelineColorBlendAttachmentState attachment_state(const Blend& blend) {
    const VkColorBlendEquationEXT equation = to_vk(blend);
    return {blend.enabled(),
            equation.srcColorBlendFactor,
            equation.dstColorBlendFactor,
            equation.colorBlendOp,
            equation.srcAlphaBlendFactor,
            equation.dstAlphaBlendFactor,
            equation.alphaBlendOp,
            blend.write_mask};
}

} // namespace

DynamicStates::DynamicStates(const Features& features)
    : blend(features.dynamic_state3.extendedDynamicState3ColorBlendEnable &&
            features.dynamic_state3.extendedDynamicState3ColorBlendEquation),
      write_mask(features.dynamic_state3.extendedDynamicState3ColorWriteMask),
      polygon(features.dynamic_state3.extendedDynamicState3PolygonMode),
      sample_mask(features.dynamic_state3.extendedDynamicState3SampleMask),
      alpha_to_coverage(features.dynamic_state3.extendedDynamicState3AlphaToCoverageEnable),
      depth_clamp(features.dynamic_state3.extendedDynamicState3DepthClampEnable) {}

std::uint32_t color_count(const TargetFormats& formats) {
    return static_cast<std::uint32_t>(std::ranges::find(formats.color, Format::undefined) -
                                      formats.color.begin());
}

Result<DrawState> effective_state(const Program& program, DrawState state, const TargetFormats& formats,
                                  bool depth_read_only) {
    const Context& context = program.store.context();
    const VkImageAspectFlags aspects = format_info(formats.depth).aspects;
    if (!state.two_sided_stencil) state.back_stencil = state.stencil;
    if ((aspects & VK_IMAGE_ASPECT_STENCIL_BIT) == 0) {
        state.stencil = state.back_stencil = {};
    } else if (depth_read_only) {
        state.stencil.write_mask = state.back_stencil.write_mask = 0;
    }
    if ((aspects & VK_IMAGE_ASPECT_DEPTH_BIT) == 0) state.depth_test = Compare::always;
    if ((aspects & VK_IMAGE_ASPECT_DEPTH_BIT) == 0 || depth_read_only) state.depth_write = false;
    if (topology_class(state.topology) == state.topology) state.primitive_restart = false;

    for (std::size_t slot = 0; slot < max_color_targets; ++slot) {
        const Format format = formats.color[slot];
        Blend& blend = state.blend.targets[slot];
        if (format == Format::undefined) blend = {};
        if (format_info(format).numeric != Numeric::real) blend = {.write_mask = blend.write_mask};
        if (blend.enabled() &&
            (context.format_features(format) & VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BLEND_BIT) == 0)
            return fail(ErrorCode::unsupported_format, "pipeline '{}' blends {}, which this device cannot",
                        program.name, format_info(format).name);
    }
    if (const std::string_view feature = feature_lacking(context, program, state, formats); !feature.empty())
        return fail(ErrorCode::missing_feature, "pipeline '{}' needs {}, which the device lacks",
                    program.name, feature);
    return state;
}

VariantKey variant_key(const DynamicStates& dynamic, const DrawState& state, const TargetFormats& formats) {
    VariantKey key{formats};
    DrawState& fixed = key.fixed;
    fixed.topology = topology_class(state.topology);
    if (!dynamic.polygon) fixed.polygon = state.polygon;
    if (!dynamic.sample_mask) fixed.sample_mask = state.sample_mask;
    if (!dynamic.alpha_to_coverage) fixed.alpha_to_coverage = state.alpha_to_coverage;
    if (!dynamic.depth_clamp) fixed.depth_clamp = state.depth_clamp;
    for (std::size_t slot = 0; slot < max_color_targets; ++slot) {
        const Blend& wanted = state.blend.targets[slot];
        if (!dynamic.blend) fixed.blend.targets[slot] = {wanted.color, wanted.alpha};
        if (!dynamic.write_mask) fixed.blend.targets[slot].write_mask = wanted.write_mask;
    }
    return key;
}

VkColorBlendEquationEXT to_vk(const Blend& blend) {
    const auto factor = [](Factor value) { return static_cast<VkBlendFactor>(value); };
    return {factor(blend.color.source), factor(blend.color.target), static_cast<VkBlendOp>(blend.color.op),
            factor(blend.alpha.source), factor(blend.alpha.target), static_cast<VkBlendOp>(blend.alpha.op)};
}

Result<OwnedPipeline> compile_graphics(const Program& program,
                                       std::span<const VkPipelineShaderStageCreateInfo> stages,
                                       const VariantKey& key) {
    const Store& store = program.store;
    const DrawState& fixed = key.fixed;
    const std::uint32_t colors = color_count(key.formats);
    std::array<VkFormat, max_color_targets> color_formats{};
    std::array<VkPipelineColorBlendAttachmentState, max_color_targets> blends{};
    std::ranges::transform(key.formats.color, color_formats.begin(), weft::to_vk);
    std::ranges::transform(fixed.blend.targets, blends.begin(), attachment_state);
    const auto depth_format = [&](VkImageAspectFlags aspect) {
        return (format_info(key.formats.depth).aspects & aspect) != 0 ? to_vk(key.formats.depth)
                                                                      : VK_FORMAT_UNDEFINED;
    };
    const std::array sample_mask{fixed.sample_mask, fixed.sample_mask};
    const std::vector dynamic_states =
        dynamic_state_list(DynamicStates(store.context().features()), program.uses_meshes());

    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = key.formats.view_mask,
        .colorAttachmentCount = colors,
        .pColorAttachmentFormats = color_formats.data(),
        .depthAttachmentFormat = depth_format(VK_IMAGE_ASPECT_DEPTH_BIT),
        .stencilAttachmentFormat = depth_format(VK_IMAGE_ASPECT_STENCIL_BIT)};
    const VkPipelineVertexInputStateCreateInfo no_vertices{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = static_cast<VkPrimitiveTopology>(fixed.topology)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = fixed.depth_clamp,
        .polygonMode = static_cast<VkPolygonMode>(fixed.polygon)};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(key.formats.samples),
        .pSampleMask = sample_mask.data(),
        .alphaToCoverageEnable = fixed.alpha_to_coverage};
    const VkPipelineDepthStencilStateCreateInfo depth{
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colors,
        .pAttachments = blends.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType =
                                                       VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count_of(dynamic_states),
                                                   .pDynamicStates = dynamic_states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = count_of(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &no_vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = store.heap().pipeline_layout()};
    return OwnedPipeline::make(store.vk(), "compile pipeline", program.name,
                               store.vk().vkCreateGraphicsPipelines, store.pipeline_cache().handle(), 1U,
                               &info);
}

} // namespace weft::detail
