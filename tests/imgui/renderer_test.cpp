#include "imgui/ui_test.hpp"

#include <imgui_internal.h>

namespace weft::test {
namespace {

using Ui = UiTest;

ImDrawList& canvas() {
    return *ImGui::GetBackgroundDrawList();
}

MATCHER_P(is_about, color, "") {
    return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
        return std::abs(static_cast<int>(arg >> shift & 255) - static_cast<int>(color >> shift & 255)) <= 1;
    });
}

TEST_F(Ui, ColoursAreTheSameOnSrgbAndUnormTargets) {
    constexpr ImU32 brown = IM_COL32(200, 100, 30, 255);
    const std::array texel{brown};
    const ImTextureID encoded = ui().add(must(gpu().create_texture("unorm", {Format::rgba8}, texel)));
    const ImTextureID decoded = ui().add(must(gpu().create_texture("srgb", {Format::rgba8_srgb}, texel)));
    for (const Format format : {Format::rgba8, Format::rgba8_srgb}) {
        target.format = format;
        const Pixels pixels = paint([&](Frame&) {
            canvas().AddRectFilled({0, 0}, {4, 4}, brown);
            canvas().AddImage(encoded, {4, 0}, {8, 4});
            canvas().AddImage(decoded, {8, 0}, {12, 4});
            canvas().AddRectFilled({12, 0}, {16, 4}, IM_COL32(255, 255, 255, 64));
            canvas().AddRectFilled({16, 0}, {20, 4}, IM_COL32_WHITE);
            canvas().AddRectFilled({16, 0}, {20, 4}, IM_COL32(0, 0, 0, 64));
        });
        for (const int x : {1, 5, 9}) EXPECT_THAT(pixels.at(x, 1), is_about(brown)) << x;
        EXPECT_THAT(pixels.at(13, 1), is_about(IM_COL32(64, 64, 64, 255)));
        EXPECT_THAT(pixels.at(17, 1), is_about(IM_COL32(191, 191, 191, 255)));
        EXPECT_EQ(pixels.at(1, 14), black);
    }
}

TEST_F(Ui, ClippingFollowsTheFramebufferScale) {
    for (const int scale : {1, 2}) {
        ImGui::GetIO().DisplayFramebufferScale = ImVec2(static_cast<float>(scale), static_cast<float>(scale));
        const Pixels pixels = paint([](Frame&) {
            for (const ImVec4 clip : {ImVec4(2, 1, 5, 3), ImVec4(-9, -9, -1, 4), ImVec4(1e9F, 0, 2e9F, 4)}) {
                canvas().PushClipRect({clip.x, clip.y}, {clip.z, clip.w});
                canvas().AddRectFilled({-50, -50}, {50, 50}, red);
                canvas().PopClipRect();
            }
            canvas().AddRectFilled({8, 4}, {9, 5}, green);
        });
        EXPECT_EQ(pixels.count(red), 6 * scale * scale);
        EXPECT_EQ(pixels.at(2UZ * scale, scale), red);
        EXPECT_EQ(pixels.count(green), scale * scale);
        EXPECT_EQ(pixels.at(8UZ * scale, 4UZ * scale), green);
    }
}

TEST_F(Ui, AListMayHaveMoreVerticesThanAnIndexCanCount) {
    const Pixels pixels = paint([](Frame&) {
        for (int rect = 0; rect < 20'000; ++rect) canvas().AddRectFilled({0, 0}, {1, 1}, red);
        canvas().AddRectFilled({4, 4}, {6, 6}, green);
    });
    EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 1 << 16);
    EXPECT_EQ(pixels.count(red), 1);
    EXPECT_EQ(pixels.count(green), 4);
}

TEST_F(Ui, TexturesAreCreatedUpdatedAndDestroyedOnRequest) {
    const auto slots = [&] { return must(gpu().wait_idle()), gpu().memory().heap_slots; };
    paint([](Frame&) {});
    const std::uint32_t slots_before = slots();

    ImTextureData texture;
    texture.Create(ImTextureFormat_Alpha8, 4, 4);
    ImGui::RegisterUserTexture(&texture);
    const auto draw = [&](Frame&) {
        canvas().AddImage(texture.GetTexRef(), {0, 0}, {4, 4}, {0, 0}, {1, 1}, red);
    };
    texture.Pixels[0] = 255;
    EXPECT_EQ(paint(draw).count(red), 1);
    EXPECT_EQ(slots(), slots_before + 1);

    const Pixels updated = paint([&](Frame& frame) {
        std::fill_n(texture.Pixels, 16, 255);
        texture.Updates.push_back({.x = 2, .y = 1, .w = 2, .h = 3});
        texture.SetStatus(ImTextureStatus_WantUpdates);
        draw(frame);
    });
    EXPECT_EQ(updated.count(red), 7);
    EXPECT_EQ(updated.at(2, 3), red);

    paint([&](Frame&) {
        texture.WantDestroyNextFrame = true;
        texture.SetStatus(ImTextureStatus_WantDestroy);
    });
    EXPECT_EQ(texture.Status, ImTextureStatus_Destroyed);
    EXPECT_EQ(slots(), slots_before);
    ImGui::UnregisterUserTexture(&texture);
    paint([](Frame&) {}); // ImGui lists the texture until another frame has ended.
}

TEST_F(Ui, TextSurvivesAGrowingAtlasAndANewRenderer) {
    const auto letter = [](Frame&) { canvas().AddText({1, 1}, red, "W"); };
    const Pixels first = paint(letter);
    EXPECT_GT(first.count(red), 5);
    const int texels_before = ImGui::GetIO().Fonts->TexData->GetSizeInBytes();
    for (const float size : {90.F, 160.F})
        paint([&](Frame&) { ImGui::GetFont()->CalcTextSizeA(size, 1e9F, 0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); });
    EXPECT_GT(ImGui::GetIO().Fonts->TexData->GetSizeInBytes(), texels_before);
    EXPECT_EQ(paint(letter).values, first.values);

    EXPECT_TRUE(fails(ImGuiRenderer::create(gpu()), ErrorCode::invalid_argument));
    renderer.reset();
    EXPECT_EQ(paint(letter).values, first.values);
}

TEST_F(Ui, AShownTransientLivesUntilTheUiPass) {
    gpu().settings().plan.goal = Goal::declared;
    ImTextureID shown = ImTextureID_Invalid;
    const auto declare = [&](Frame& frame, bool is_drawn) {
        const ImageRef early = frame.image("early", target);
        frame.clear(early, {{0, 1, 0, 1}});
        shown = ui().show(early);
        if (is_drawn) canvas().AddImage(shown, {0, 0}, {4, 4});
        frame.clear(frame.image("late", target), {{1, 0, 0, 1}}).keep();
    };
    EXPECT_EQ(paint([&](Frame& frame) { declare(frame, true); }).count(green), 16);
    paint([&](Frame& frame) { declare(frame, false); });
    EXPECT_EQ(gpu().last_frame().culled_passes, 1U);
    EXPECT_TRUE(fails(try_paint([&](Frame&) { canvas().AddImage(shown, {0, 0}, {4, 4}); }),
                      ErrorCode::foreign_handle));
}

TEST_F(Ui, AnAddedImageShowsWhatTheFrameWroteUntilItIsRemoved) {
    const Image image = must(gpu().create_image("kept", {Format::rgba8}));
    const ImTextureID id = ui().add(image);
    const auto draw = [&](Frame& frame) {
        frame.clear(frame.import(image), {{0, 1, 0, 1}});
        canvas().AddImage(id, {0, 0}, {2, 2});
    };
    EXPECT_EQ(paint(draw).count(green), 4);
    ui().remove(id);
    EXPECT_TRUE(fails(try_paint(draw), ErrorCode::foreign_handle, {"removed"}));
}

TEST_F(Ui, CallbacksChooseSamplersAndRecordCommands) {
    const ImTextureID id =
        ui().add(must(gpu().create_texture("pair", {Format::rgba8, {2, 1}}, std::array{red, green})));
    const ImDrawCallback whiten = [](const ImDrawList*, const ImDrawCmd*) {
        const VkClearAttachment white{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1, 1, 1, 1}}}};
        const VkClearRect area{{{0, 8}, {3, 1}}, 0, 1};
        auto& recorder = *static_cast<Recorder*>(ImGui::GetPlatformIO().Renderer_RenderState);
        vkCmdClearAttachments(recorder.command_buffer(), 1, &white, 1, &area);
    };
    const Pixels pixels = paint([&](Frame&) {
        canvas().AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest);
        canvas().AddImage(id, {0, 0}, {8, 1});
        canvas().AddCallback(whiten);
        canvas().AddCallback(ImGui::GetPlatformIO().DrawCallback_ResetRenderState);
        canvas().AddImage(id, {0, 1}, {8, 2});
    });
    EXPECT_EQ(pixels.at(3, 0), red);
    EXPECT_THAT(pixels.at(3, 1), is_about(IM_COL32(159, 96, 0, 255)));
    EXPECT_EQ(pixels.count(IM_COL32_WHITE), 3);
}

TEST_F(Ui, ASteadyUiIsReplayed) {
    const Image image = must(gpu().create_image("target", target));
    paint([](Frame&) {});
    for (int round = 0; round < 8; ++round) {
        Frame frame = gpu().begin_frame();
        ImGui::NewFrame();
        canvas().AddText({0, 0}, red, std::to_string(round).c_str());
        ImGui::Render();
        ui().draw(frame, frame.import(image), *ImGui::GetDrawData());
        run(std::move(frame));
    }
    EXPECT_EQ(gpu().last_frame().recorded_passes, 0U);
}

} // namespace
} // namespace weft::test
