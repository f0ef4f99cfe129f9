#include "inspector/pass_pages.hpp"

#include "capture/words.hpp"

#include <cmath>
#include <format>

namespace weft::inspector {
namespace {

constexpr float weight_of_newest = 0.1F;

void show_uses(const Inspected& inspected, plan::PassId pass) {
    constexpr std::array verbs{"reads", "writes", "overwrites", "updates"};
    if (!ImGui::BeginItemTooltip()) return;
    text(inspected.names.passes[pass]);
    ImGui::Separator();
    for (const plan::Use& use : inspected.frame.uses_of(pass)) {
        text(std::format("{} '{}'", verbs[std::to_underlying(use.effect)],
                         inspected.names.resources[use.resource]));
        ImGui::SameLine();
        quiet_text(capture::word_for(capture::route_words, use.access));
    }
    ImGui::EndTooltip();
}

/// Two cells: how long the pass takes, and when.
void show_time(SteadyTimes::Span span, float whole, Queue queue) {
    ImGui::TableNextColumn();
    const std::string duration = std::format("{:.3f}", span.end - span.start);
    const float slack = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(duration.c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(slack, 0.F));
    text(duration);
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float scale = ImGui::GetContentRegionAvail().x / whole;
    const float height = ImGui::GetTextLineHeight();
    const float left = corner.x + span.start * scale;
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, corner.y + height / 6},
        {std::max(corner.x + span.end * scale, left + 2), corner.y + height * 5 / 6},
        ImGui::GetColorU32(color_of(queue)));
}

void show_step(const Inspected& inspected, const SteadyTimes& times, std::uint32_t step) {
    const plan::PassId pass = inspected.plan.steps[step].pass;
    const plan::BatchId id = inspected.plan.batch_of[pass];
    const plan::Batch& batch = inspected.plan.batches[id];
    const bool starts_batch = step == batch.steps.first;
    ImGui::TableNextRow();
    if (std::to_underlying(id) % 2 == 1)
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ImGui::GetColorU32(ImGuiCol_TableRowBgAlt));
    ImGui::TableNextColumn();
    if (starts_batch) queue_text(batch.queue);
    ImGui::TableNextColumn();
    if (starts_batch) quiet_text(std::to_string(std::to_underlying(id)));
    ImGui::TableNextColumn();
    text(inspected.names.passes[pass]);
    show_uses(inspected, pass);
    if (times.planned == inspected.planned && times.frame > 0)
        show_time(times.passes[pass], times.frame, batch.queue);
}

void show_cullings(const Inspected& inspected) {
    if (inspected.explanation.cullings.empty() || !ImGui::CollapsingHeader("Culled passes")) return;
    ImGui::PushTextWrapPos();
    for (const capture::Culling& culling : inspected.explanation.cullings)
        text(capture::describe(culling, inspected.names));
    ImGui::PopTextWrapPos();
}

std::string stage_names(VkPipelineStageFlags2 stages) {
    std::string names;
    for (const auto& [word, stage] : capture::stage_words)
        if ((stages & stage) != 0) names.append(names.empty() ? "" : ", ").append(word);
    return names.empty() ? "nothing" : names;
}

void show_barrier(const Inspected& inspected, plan::BatchId id, bool every_reason) {
    const plan::Batch& batch = inspected.plan.batches[id];
    ImGui::Separator();
    queue_text(batch.queue);
    ImGui::SameLine();
    text(std::format("batch {}", std::to_underlying(id)));
    ImGui::SameLine();
    quiet_text(batch.barrier.empty() ? "no global barrier"
                                     : std::format("{} -> {}", stage_names(batch.barrier.source.stages),
                                                   stage_names(batch.barrier.destination.stages)));
    for (const capture::Reason& reason : inspected.explanation.reasons[id]) {
        if (!reason.decisive && !every_reason) break;
        ImGui::Bullet();
        (reason.decisive ? text : quiet_text)(capture::describe(reason, inspected.names));
    }
}

} // namespace

void SteadyTimes::take_in(const GpuTimes& times) {
    const float weight = std::exchange(planned, times.planned) == times.planned ? weight_of_newest : 1;
    const auto approach = [weight](float& steady, Nanoseconds newest) {
        steady = std::lerp(steady, static_cast<float>(newest.count) / 1e6F, weight);
    };
    passes.resize(times.passes.size());
    approach(frame, times.frame);
    for (const plan::PassId pass : passes.ids()) {
        approach(passes[pass].start, times.passes[pass].start);
        approach(passes[pass].end, times.passes[pass].end);
    }
}

void show_passes(const Inspected& inspected, const SteadyTimes& times) {
    show_cullings(inspected);
    if (!ImGui::BeginTable("passes", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) return;
    const float digit = ImGui::CalcTextSize("0").x;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Queue", ImGuiTableColumnFlags_WidthFixed, 8 * digit);
    ImGui::TableSetupColumn("Batch", ImGuiTableColumnFlags_WidthFixed, 5 * digit);
    ImGui::TableSetupColumn("Pass", ImGuiTableColumnFlags_WidthStretch, 4);
    ImGui::TableSetupColumn("GPU ms", ImGuiTableColumnFlags_WidthFixed, 7 * digit);
    ImGui::TableSetupColumn("When", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableHeadersRow();
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(inspected.plan.steps.size()));
    while (rows.Step())
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) show_step(inspected, times, row);
    ImGui::EndTable();
}

void show_barriers(const Inspected& inspected) {
    bool& every_reason = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("every reason"));
    ImGui::Checkbox("Also reasons that an earlier barrier may have met", &every_reason);
    const bool all = every_reason; // The storage may move.
    if (ImGui::BeginChild("barriers")) {
        ImGui::PushTextWrapPos();
        for (const plan::BatchId batch : inspected.plan.batches.ids()) show_barrier(inspected, batch, all);
        ImGui::PopTextWrapPos();
    }
    ImGui::EndChild();
}

} // namespace weft::inspector
