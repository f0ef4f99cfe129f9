// A renderer back end for Dear ImGui 1.92, made of ordinary passes. Link weft::imgui.
#pragma once

#include <weft/device.hpp>
#include <weft/frame.hpp>

#include <imgui.h>

namespace weft {

/// Serves the ImGui context that is current when it is made, and is destroyed before that context. One
/// thread uses it at a time.
///
/// A texture whose format is sRGB or floating-point holds linear light; any other is shown as it is stored.
/// A draw callback runs during `Gpu::submit`, with a `Recorder*` in `ImGuiPlatformIO::Renderer_RenderState`.
class ImGuiRenderer {
public:
    [[nodiscard]] static Result<ImGuiRenderer> create(const Device& device);

    /// For `ImGui::Image`. It keeps the texture or image alive until `remove`.
    [[nodiscard]] ImTextureID add(const Texture& texture, Sampler sampler = Sampler::linear_clamp);
    [[nodiscard]] ImTextureID add(const Image& image, Sampler sampler = Sampler::linear_clamp);
    /// Drawing the id after this is `foreign_handle`. Frames that have drawn it are not disturbed.
    void remove(ImTextureID id);
    /// An id for this ImGui frame alone. If it is drawn, the image lives until the UI's pass.
    [[nodiscard]] ImTextureID show(ImageRef image, Sampler sampler = Sampler::linear_clamp);

    /// Serves ImGui's texture requests, and adds a pass named "imgui" that draws over `target`. Pass
    /// `clear(target)` if nothing has been drawn there. `data` is copied, unless it has draw callbacks.
    RasterPass draw(Frame& frame, const Attachment& target, const ImDrawData& data);

    ImGuiRenderer(ImGuiRenderer&&) noexcept;
    ImGuiRenderer& operator=(ImGuiRenderer&&) noexcept;
    ~ImGuiRenderer();

private:
    struct State;
    explicit ImGuiRenderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace weft
