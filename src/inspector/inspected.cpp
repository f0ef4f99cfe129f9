#include "inspector/inspected.hpp"

#include "capture/words.hpp"

#include <format>

namespace weft::inspector {
namespace {

void colored_text(const ImVec4& color, std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

} // namespace

Inspected::Inspected(std::shared_ptr<const PlannedFrame> of)
    : planned(std::move(of)), frame(planned->description), plan(planned->plan),
      names(capture::unique_names(frame)), explanation(capture::explain(frame, plan)),
      peak(plan::find_peak(frame, plan)) {}

std::string describe(const plan::Resource& resource) {
    if (resource.kind == plan::ResourceKind::buffer) return to_string(resource.size);
    const auto [width, height, depth] = resource.extent;
    std::string words = std::format("{}x{}{} {}", width, height, depth > 1 ? std::format("x{}", depth) : "",
                                    format_info(resource.format).name);
    for (const auto& [count, noun] :
         {std::pair(resource.mips, "mips"), {resource.layers, "layers"}, {resource.samples, "samples"}})
        if (count > 1) words += std::format(", {} {}", count, noun);
    return words;
}

ImVec4 color_of(Queue queue) {
    constexpr std::array colors{IM_COL32(108, 156, 245, 255), IM_COL32(76, 190, 140, 255),
                                IM_COL32(226, 160, 66, 255)};
    return ImColor(colors[std::to_underlying(queue)]);
}

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void quiet_text(std::string_view words) {
    colored_text(ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), words);
}

void queue_text(Queue queue) {
    colored_text(color_of(queue), capture::word_for(capture::queue_words, queue));
}

bool choice(int id, std::string_view words, bool is_chosen) {
    ImGui::PushID(id);
    const bool is_clicked = ImGui::Selectable("##choice", is_chosen);
    ImGui::PopID();
    ImGui::SameLine(0, 0);
    text(words);
    return is_clicked;
}

} // namespace weft::inspector
