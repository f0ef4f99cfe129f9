#include "view/view_command.hpp"

#include "view/viewer.hpp"

#include <weft/file.hpp>

namespace weft::app {
namespace {

/// Returns the last frame if it is to be saved.
Result<Picture> show_frames(const ViewCommand& command, Window& window, Viewer& viewer) {
    for (std::uint64_t shown = 0;;) {
        window.poll();
        const bool is_closing = window.should_close();
        const bool is_last = is_closing || shown + 1 == command.frames;
        WEFT_SET(std::optional<Picture> picture, viewer.show_frame(is_last && !command.screenshot.empty()));
        if (picture && is_last) return *std::move(picture);
        if (is_closing) return Picture{};
        if (picture)
            ++shown;
        else
            window.wait();
    }
}

Result<> save_screenshot(const std::filesystem::path& path, const Picture& picture) {
    if (picture.rgba.empty())
        return std::unexpected(
            Error{ErrorCode::not_submitted, "the window was minimised, so there is no screenshot"});
    WEFT_SET(const std::string png, encode_png(picture));
    return write_file(path, png);
}

Result<> view(const ViewCommand& command, Host& host) {
    WEFT_SET(Stage stage, set_stage(command, host));
    WEFT_SET(const std::unique_ptr<Window> window, Window::open(command.size));
    WEFT_SET(Viewer viewer, Viewer::create(stage.gpu, *window, command, stage.scene));
    stage.scene = {}; // It is on the GPU now.
    WEFT_SET(const Picture last, show_frames(command, *window, viewer));
    if (!command.screenshot.empty()) WEFT_TRY(save_screenshot(command.screenshot, last));
    return stage.gpu.save_pipeline_cache();
}

} // namespace

bool has_display() {
    return Window::has_display();
}

Result<> run(const ViewCommand& command) {
    WEFT_TRY(check_output(command.screenshot, command.model));
    CountingHost host;
    WEFT_TRY(view(command, host));
    return host.verdict();
}

} // namespace weft::app
