#include "inspector/memory_page.hpp"

#include <format>

namespace weft::inspector {
namespace {

constexpr ImU32 peak_color = IM_COL32(255, 122, 168, 255);

ImU32 box_color(const plan::Resource& resource) {
    if (resource.kind == plan::ResourceKind::buffer) return IM_COL32(150, 106, 30, 255);
    return is_depth_stencil(resource.format) ? IM_COL32(104, 80, 172, 255) : IM_COL32(54, 94, 166, 255);
}

/// From batches and bytes to the screen, with the heaps stacked.
class MemoryMap {
public:
    MemoryMap(const Inspected& inspected, ImVec2 corner, ImVec2 size)
        : inspected_(inspected), corner_(corner), size_(size) {
        for (const plan::Heap& heap : inspected.plan.heaps)
            bases_.push_back(std::exchange(total_, total_ + heap.size));
    }

    void draw_background() const {
        canvas_.AddRectFilled(corner_, {corner_.x + size_.x, corner_.y + size_.y}, IM_COL32(0, 0, 0, 70));
        for (const Bytes base : bases_)
            canvas_.AddLine({corner_.x, y_of(base)}, {corner_.x + size_.x, y_of(base)},
                            ImGui::GetColorU32(ImGuiCol_Border));
    }

    /// Returns whether the mouse is over it.
    [[nodiscard]] bool draw_box(plan::ResourceId id, capture::Life life) const {
        const plan::Resource& resource = inspected_.frame.resources[id];
        const plan::Placement place = inspected_.plan.placements[id];
        const Bytes bottom = bases_[place.heap] + place.offset;
        const ImVec2 low{x_of(inspected_.plan.batch_of[life.first], 0), y_of(bottom + resource.memory.size)};
        const ImVec2 high{x_of(inspected_.plan.batch_of[life.last], 1) - 1,
                          std::max(y_of(bottom) - 1, low.y + 1)};
        canvas_.AddRectFilled(low, high, box_color(resource), 2);

        const float line = ImGui::GetFontSize();
        const ImVec4 clip{low.x, low.y, high.x - 2, high.y};
        if (high.y - low.y >= line && high.x - low.x >= 2 * line)
            canvas_.AddText(nullptr, 0, {low.x + 3, low.y}, IM_COL32_WHITE,
                            inspected_.names.resources[id].c_str(), nullptr, 0, &clip);
        const bool is_hovered =
            ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(low, {high.x + 1, high.y + 1});
        if (is_hovered) canvas_.AddRect(low, high, IM_COL32_WHITE);
        return is_hovered;
    }

    void draw_peak() const {
        const float x = x_of(inspected_.peak.batch, 0.5F);
        canvas_.AddLine({x, corner_.y}, {x, corner_.y + size_.y}, peak_color);
    }

private:
    [[nodiscard]] float x_of(plan::BatchId batch, float fraction) const {
        return corner_.x + size_.x * (static_cast<float>(std::to_underlying(batch)) + fraction) /
                               static_cast<float>(inspected_.plan.batches.size());
    }
    [[nodiscard]] float y_of(Bytes height) const {
        return corner_.y +
               size_.y * (1 - static_cast<float>(height.count) / static_cast<float>(total_.count));
    }

    const Inspected& inspected_;
    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
    ImVec2 corner_;
    ImVec2 size_;
    Table<plan::HeapId, Bytes> bases_;
    Bytes total_;
};

void show_details(const Inspected& inspected, plan::ResourceId id, capture::Life life) {
    const plan::Resource& resource = inspected.frame.resources[id];
    const plan::Placement place = inspected.plan.placements[id];
    if (!ImGui::BeginTooltip()) return;
    text(inspected.names.resources[id]);
    quiet_text(std::format("{}\n{} at {} in heap {}\nfrom '{}' to '{}'", describe(resource),
                           to_string(resource.memory.size), to_string(place.offset),
                           std::to_underlying(place.heap), inspected.names.passes[life.first],
                           inspected.names.passes[life.last]));
    ImGui::EndTooltip();
}

} // namespace

std::optional<plan::ResourceId> show_memory(const Inspected& inspected, const MemoryReport& held) {
    quiet_text(std::format("The device holds {}, of which {} is transient heaps",
                           to_string(held.device_bytes), to_string(held.transient_heaps)));
    if (inspected.plan.bytes == Bytes{}) return text("The frame has no transients."), std::nullopt;
    ImGui::TextColored(ImColor(peak_color), "Peak: %s in batch %u", to_string(inspected.peak.bytes).c_str(),
                       std::to_underlying(inspected.peak.batch));
    ImGui::SameLine();
    quiet_text(" Batches go across, bytes go up");

    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size{std::max(room.x, 64.F), std::max(room.y, 64.F)};
    const MemoryMap map(inspected, ImGui::GetCursorScreenPos(), size);
    const bool is_clicked = ImGui::InvisibleButton("map", size);
    map.draw_background();
    std::optional<std::pair<plan::ResourceId, capture::Life>> hovered;
    for (const plan::ResourceId id : inspected.frame.resources.ids()) {
        const std::optional<capture::Life>& life = inspected.explanation.lives[id];
        if (life && inspected.plan.placements[id].heap != plan::no_heap && map.draw_box(id, *life))
            hovered = {id, *life};
    }
    map.draw_peak();

    if (!hovered) return std::nullopt;
    const auto [id, life] = *hovered;
    show_details(inspected, id, life);
    const bool is_image = inspected.frame.resources[id].kind == plan::ResourceKind::image;
    return is_clicked && is_image ? std::optional(id) : std::nullopt;
}

} // namespace weft::inspector
