// Any image after any pass. The choices come from the last frame, and the picture from the open one.
#pragma once

#include "inspector/inspected.hpp"
#include "inspector/shaders/preview_root.h"

#include <weft/imgui.hpp>

namespace weft::inspector {

class ImagePage {
public:
    /// By unique names. No pass means the point at which the page is shown.
    void watch(std::string image, std::string pass = {});
    void show(const Inspected& inspected, const Device& device, Frame& frame, ImGuiRenderer& renderer);

private:
    struct View {
        int mip = 0;
        int layer = 0;
        int slice = 0; ///< Or sample.
        int channel = 0;
        std::array<float, 2> range{0, 1};
    };

    std::optional<plan::ResourceId> choose_image(const Inspected& inspected);
    std::optional<plan::PassId> choose_pass(const Inspected& inspected, plan::ResourceId image);
    ImageRef choose_part(ImageRef image);
    /// An error is a reason to show the user.
    Result<ImageRef> preview(const Device& device, Frame& frame, ImageRef part, std::string_view pass,
                             std::size_t skip);

    std::string image_;
    std::string pass_;
    View view_;
    Fullscreen<PreviewRoot> pipeline_;
};

} // namespace weft::inspector
