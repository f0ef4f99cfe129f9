// An ImGui context with Weft's back end, and no window.
#pragma once

#include "support/gpu_test.hpp"

#include <weft/imgui.hpp>

#include <gmock/gmock.h>

namespace weft::test {

struct Pixels {
    Extent extent;
    std::vector<ImU32> values;

    [[nodiscard]] ImU32 at(std::size_t x, std::size_t y) const { return values.at(y * extent.width + x); }
    [[nodiscard]] std::ptrdiff_t count(ImU32 color) const { return std::ranges::count(values, color); }
};

class UiTest : public GpuTest {
protected:
    UiTest() { ImGui::GetIO().IniFilename = nullptr; }

    ImGuiRenderer& ui() {
        if (!renderer) renderer = must(ImGuiRenderer::create(gpu()));
        return *renderer;
    }

    /// One frame of ImGui over a black target.
    Result<Pixels> try_paint(const std::function<void(Frame&)>& declare) {
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(target.extent.width) / io.DisplayFramebufferScale.x,
                          static_cast<float>(target.extent.height) / io.DisplayFramebufferScale.y};
        ui();
        Frame frame = gpu().begin_frame();
        ImGui::NewFrame();
        declare(frame);
        ImGui::Render();
        const ImageRef picture = frame.image("picture", target);
        ui().draw(frame, clear(picture, {0, 0, 0, 1}), *ImGui::GetDrawData());
        const Readback<ImU32> texels = frame.read_back<ImU32>(picture);
        WEFT_TRY(gpu().submit(std::move(frame)));
        return Pixels{target.extent, must(texels.get())};
    }
    Pixels paint(const std::function<void(Frame&)>& declare) { return must(try_paint(declare)); }

    static constexpr ImU32 black = IM_COL32_BLACK;
    static constexpr ImU32 red = IM_COL32(255, 0, 0, 255);
    static constexpr ImU32 green = IM_COL32(0, 255, 0, 255);

    ImageInfo target{Format::rgba8, {32, 16}};
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(),
                                                                   ImGui::DestroyContext};
    std::optional<ImGuiRenderer> renderer;
};

} // namespace weft::test
