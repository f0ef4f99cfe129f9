// The inspector's window: the totals, the switches, saving, and the tabs.
#include "inspector/cache_log.hpp"
#include "inspector/image_page.hpp"
#include "inspector/memory_page.hpp"
#include "inspector/pass_pages.hpp"

#include <weft/file.hpp>
#include <weft/inspector.hpp>

#include <algorithm>
#include <format>

namespace weft {

using namespace inspector;

namespace {

void show_totals(const FrameReport& report, const SteadyTimes& times) {
    const auto figure = [](std::string_view label, const std::string& value) {
        ImGui::TableNextColumn();
        quiet_text(label);
        text(value);
    };
    if (!ImGui::BeginTable("totals", 5, ImGuiTableFlags_SizingStretchSame)) return;
    figure("Passes", std::to_string(report.passes));
    figure("Barriers", std::to_string(report.barriers));
    figure("Transients", to_string(report.transient_bytes));
    figure("Unaliased", to_string(report.unaliased_bytes));
    figure("GPU time", times.planned ? std::format("{:.2f} ms", times.frame) : "-");
    ImGui::EndTable();
}

void show_switches(FrameSettings& settings) {
    int goal = std::to_underlying(settings.plan.goal);
    ImGui::SetNextItemWidth(7 * ImGui::GetFontSize());
    if (ImGui::Combo("Goal", &goal, "balanced\0fastest\0smallest\0declared\0"))
        settings.plan.goal = static_cast<Goal>(goal);
    for (const auto& [label, value] : {std::pair("Aliasing", &settings.plan.alias),
                                       {"Replay", &settings.replay},
                                       {"Timing", &settings.timing}}) {
        ImGui::SameLine(0, ImGui::GetFontSize());
        ImGui::Checkbox(label, value);
    }
}

/// Under a name that is not taken. Returns what to tell the user.
std::string save_new_file(const std::filesystem::path& folder, std::string_view extension,
                          std::string_view contents) {
    std::filesystem::path path;
    std::error_code unreadable;
    for (int number = 1; path.empty() || std::filesystem::exists(path, unreadable); ++number)
        path = folder / std::format("frame-{}.{}", number, extension);
    const Result<> written = write_file(path, contents);
    return written ? "Saved " + path.string() : written.error().message;
}

} // namespace

class Inspector::Window {
public:
    explicit Window(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `frame` and `renderer` are both null or neither.
    void show(Gpu& gpu, Frame* frame, ImGuiRenderer* renderer, bool* open) {
        if (open != nullptr && !*open) return;
        if (std::exchange(is_new_, false)) gpu.settings().timing = true;
        const FrameReport& report = gpu.last_frame();
        cache_log_.take_in(report, gpu.settings().plan);
        times_.take_in(gpu.settings().timing ? gpu.times() : GpuTimes{});

        const float line = ImGui::GetFontSize();
        ImGui::SetNextWindowSize({35 * line, std::min(40 * line, ImGui::GetIO().DisplaySize.y - 2 * line)},
                                 ImGuiCond_FirstUseEver);
        if (ImGui::Begin("Frame inspector", open) && report.planned) {
            if (!inspected_ || inspected_->planned != report.planned)
                inspected_ = std::make_unique<Inspected>(report.planned);
            show_totals(report, times_);
            show_switches(gpu.settings());
            show_saving();
            show_pages(gpu, frame, renderer);
        }
        ImGui::End();
    }

    std::optional<Page> next_page;
    ImagePage images;

private:
    void show_saving() {
        const auto& [frame, plan] = *inspected_->planned;
        if (ImGui::Button("Save frame file"))
            saved_ = save_new_file(folder_, "json", capture::frame_json(frame));
        ImGui::SameLine();
        if (ImGui::Button("Save report"))
            saved_ = save_new_file(folder_, "html", capture::html_report(frame, plan));
        ImGui::SameLine();
        ImGui::PushTextWrapPos();
        quiet_text(saved_);
        ImGui::PopTextWrapPos();
    }

    void show_pages(Gpu& gpu, Frame* frame, ImGuiRenderer* renderer) {
        if (!ImGui::BeginTabBar("pages")) return;
        const std::optional<Page> wanted = std::exchange(next_page, std::nullopt);
        const auto tab = [&](Page page, const char* label, FunctionRef<void()> contents) {
            if (!ImGui::BeginTabItem(label, nullptr, page == wanted ? ImGuiTabItemFlags_SetSelected : 0))
                return;
            contents();
            ImGui::EndTabItem();
        };
        tab(Page::passes, "Passes", [&] { show_passes(*inspected_, times_); });
        tab(Page::memory, "Memory", [&] {
            if (const std::optional<plan::ResourceId> clicked = show_memory(*inspected_, gpu.memory())) {
                images.watch(inspected_->names.resources[*clicked]);
                next_page = Page::images;
            }
        });
        tab(Page::barriers, "Barriers", [&] { show_barriers(*inspected_); });
        tab(Page::cache, "Cache", [&] { cache_log_.show(gpu.last_frame(), gpu.memory()); });
        if (frame != nullptr)
            tab(Page::images, "Images", [&] { images.show(*inspected_, gpu, *frame, *renderer); });
        ImGui::EndTabBar();
    }

    std::filesystem::path folder_;
    std::string saved_;
    bool is_new_ = true;
    std::unique_ptr<Inspected> inspected_;
    SteadyTimes times_;
    CacheLog cache_log_;
};

Inspector::Inspector(std::filesystem::path folder) : window_(std::make_unique<Window>(std::move(folder))) {}
Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

void Inspector::show(Gpu& gpu, Frame& frame, ImGuiRenderer& renderer, bool* open) {
    window_->show(gpu, &frame, &renderer, open);
}

void Inspector::show(Gpu& gpu, bool* open) {
    window_->show(gpu, nullptr, nullptr, open);
}

void Inspector::turn_to(Page page) {
    window_->next_page = page;
}

void Inspector::watch(std::string image, std::string after_pass) {
    window_->images.watch(std::move(image), std::move(after_pass));
    turn_to(Page::images);
}

} // namespace weft
