// The words of frame files, which the reader, the writer and the reports share.
#pragma once

#include <weft/frame_description.hpp>

#include <algorithm>
#include <array>

namespace weft::capture {

inline constexpr std::uint64_t file_version = 1;

template <class T>
struct Word {
    std::string_view text;
    T meaning;
};

/// Empty if there is none.
template <class T, std::size_t Count>
constexpr std::string_view word_for(const std::array<Word<T>, Count>& words, const T& meaning) {
    const auto found = std::ranges::find(words, meaning, &Word<T>::meaning);
    return found != words.end() ? found->text : std::string_view{};
}

inline constexpr auto resource_kind_words = std::to_array<Word<plan::ResourceKind>>({
    {"buffer", plan::ResourceKind::buffer},
    {"image", plan::ResourceKind::image},
});

inline constexpr auto pass_kind_words = std::to_array<Word<plan::PassKind>>({
    {"raster", plan::PassKind::raster},
    {"compute", plan::PassKind::compute},
    {"transfer", plan::PassKind::transfer},
});

inline constexpr auto queue_words = std::to_array<Word<Queue>>({
    {"graphics", Queue::graphics},
    {"compute", Queue::compute},
    {"transfer", Queue::transfer},
});

/// Of the field `via`.
inline constexpr auto route_words = std::to_array<Word<plan::Access>>({
    {"sampled", plan::Access::sampled},
    {"storage", plan::Access::storage},
    {"color", plan::Access::color},
    {"depth", plan::Access::depth},
    {"resolve", plan::Access::resolve},
    {"indirect", plan::Access::indirect},
    {"index", plan::Access::index},
    {"transfer", plan::Access::transfer},
    {"acceleration", plan::Access::acceleration},
    {"build_input", plan::Access::build_input},
    {"any", plan::Access::any},
});

struct RouteAndEffect {
    plan::Access route;
    plan::Effect effect;

    bool operator==(const RouteAndEffect&) const = default;
};

/// Of the field `access`.
inline constexpr auto access_words = std::to_array<Word<RouteAndEffect>>({
    {"sampled", {plan::Access::sampled, plan::Effect::read}},
    {"storage_read", {plan::Access::storage, plan::Effect::read}},
    {"storage_write", {plan::Access::storage, plan::Effect::overwrite}},
    {"storage_update", {plan::Access::storage, plan::Effect::update}},
    {"color_write", {plan::Access::color, plan::Effect::overwrite}},
    {"color_update", {plan::Access::color, plan::Effect::update}},
    {"depth_read", {plan::Access::depth, plan::Effect::read}},
    {"depth_write", {plan::Access::depth, plan::Effect::overwrite}},
    {"depth_update", {plan::Access::depth, plan::Effect::update}},
    {"indirect", {plan::Access::indirect, plan::Effect::read}},
    {"copy_src", {plan::Access::transfer, plan::Effect::read}},
    {"copy_dst", {plan::Access::transfer, plan::Effect::overwrite}},
});

inline constexpr auto stage_words = std::to_array<Word<std::uint64_t>>({
    {"indirect", VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT},
    {"index", VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT},
    {"vertex", VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT},
    {"tessellation_control", VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT},
    {"tessellation_evaluation", VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT},
    {"geometry", VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT},
    {"task", VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT},
    {"mesh", VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT},
    {"pre_rasterization", VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT},
    {"early_fragment_tests", VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT},
    {"fragment", VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT},
    {"late_fragment_tests", VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT},
    {"color_output", VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT},
    {"compute", VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT},
    {"ray_tracing", VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR},
    {"acceleration_build", VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR},
    {"transfer", VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT},
    {"all_graphics", VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT},
    {"all_commands", VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT},
});

constexpr bool names_stages(plan::Access route) {
    return route == plan::Access::sampled || route == plan::Access::storage ||
           route == plan::Access::acceleration;
}

/// What a use has when the file gives no `stages`.
constexpr VkPipelineStageFlags2 default_stages(plan::PassKind kind, const plan::Use& use) {
    if (!names_stages(use.access)) return 0;
    if (use.access == plan::Access::acceleration && writes(use.effect))
        return VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
    return kind == plan::PassKind::raster
               ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT
               : VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
}

/// A flag mask as a JSON list of words; the bits that have none are one number.
[[nodiscard]] std::string flags_json(std::span<const Word<std::uint64_t>> words, std::uint64_t flags);

} // namespace weft::capture
