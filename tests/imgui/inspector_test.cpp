#include "imgui/ui_test.hpp"

#include <weft/capture.hpp>
#include <weft/file.hpp>
#include <weft/inspector.hpp>

#include <imgui_internal.h>

namespace weft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

class Inspecting : public UiTest {
protected:
    Inspecting() {
        target.extent = {420, 420};
        std::filesystem::create_directories(folder);
    }
    ~Inspecting() override { std::filesystem::remove_all(folder); }

    /// 'canvas' is red and then green, and 'copy' outlives it.
    void declare_scene(Frame& frame) const {
        const ImageRef canvas = frame.image("canvas", Format::rgba16f, scene_extent);
        frame.clear(canvas, {{1, 0, 0, 1}}).name("paint");
        const ImageRef copy = frame.image("copy", canvas.info());
        frame.copy(canvas, copy).name("keep %s ##red").keep();
        frame.clear(canvas, {{0, 1, 0, 1}}).name("paint");
        if (declare_more) declare_more(frame);
    }

    /// Runs frames until ImGui's layout has settled, and keeps the last one's text.
    Pixels look(int frames = 4) {
        Pixels pixels;
        while (frames-- > 0)
            pixels = paint([&](Frame& frame) {
                declare_scene(frame);
                ImGui::SetNextWindowPos({0, 0});
                ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
                ImGui::LogToBuffer();
                inspector.show(gpu(), frame, ui());
                words = context->LogBuffer.c_str();
                ImGui::LogFinish();
            });
        return pixels;
    }
    const std::string& read(Inspector::Page page) { return inspector.turn_to(page), look(), words; }
    void press(const char* label) {
        ImGui::ActivateItemByID(ImGui::FindWindowByName("Frame inspector")->GetID(label));
        look(2);
    }

    std::filesystem::path folder =
        std::filesystem::path(testing::TempDir()) / ("inspector-" + std::to_string(getpid()));
    Inspector inspector{folder};
    Extent scene_extent{8, 8};
    std::function<void(Frame&)> declare_more;
    std::string words;
};

TEST_F(Inspecting, PagesTellOfPassesMemoryAndBarriers) {
    EXPECT_THAT(read(Inspector::Page::passes), AllOf(HasSubstr("graphics"), HasSubstr("keep %s ##red"),
                                                     HasSubstr(" ms"), HasSubstr("Culled passes")));
    EXPECT_THAT(read(Inspector::Page::memory), HasSubstr("Peak: "));
    EXPECT_THAT(read(Inspector::Page::barriers), AllOf(HasSubstr("color_output -> transfer"),
                                                       HasSubstr("reads 'picture', which 'imgui' wrote")));
}

TEST_F(Inspecting, TheCachePageSaysWhatChanged) {
    EXPECT_THAT(read(Inspector::Page::cache), HasSubstr("hits 2, misses 1"));
    scene_extent = {9, 8};
    declare_more = [](Frame& frame) { std::ignore = frame.zeroed<float>("extra"); };
    look();
    EXPECT_THAT(words, AllOf(HasSubstr("misses 2"), HasSubstr("pass 'fill extra' was added"),
                             HasSubstr("'canvas' went from 8x8 R16G16B16A16_SFLOAT to 9x8"),
                             testing::Not(HasSubstr("other uses"))));
    scene_extent = {8, 8};
    declare_more = nullptr;
    look();
    EXPECT_THAT(words, AllOf(HasSubstr("misses 2"), HasSubstr("hit, on an earlier plan"),
                             HasSubstr("resource 'extra' was removed")));
    press("Aliasing");
    EXPECT_FALSE(gpu().settings().plan.alias);
    look(1);
    EXPECT_THAT(words, HasSubstr("the plan's options changed"));
}

TEST_F(Inspecting, AnImageIsShownAsItIsAfterAnyPass) {
    inspector.watch("canvas", "paint");
    EXPECT_GT(look().count(red), 10'000);
    inspector.watch("canvas", "paint #2");
    EXPECT_GT(look().count(green), 10'000);
    inspector.watch("copy");
    EXPECT_GT(look().count(red), 10'000);
    inspector.watch("copy", "paint");
    look();
    EXPECT_THAT(words, HasSubstr("nothing to copy"));
    inspector.watch("picture");
    look();
    EXPECT_THAT(words, HasSubstr("declared after"));
}

TEST_F(Inspecting, EveryKindOfImageIsShown) {
    inspector.watch("subject");
    for (const ImageInfo& info :
         {ImageInfo{Format::d32f, {4, 4}}, ImageInfo{Format::r32u, {4, 4}, 3, 2},
          ImageInfo{Format::r32i, {4, 4, 4}}, ImageInfo{Format::rgba8_srgb, {4, 4}, 1, 1, 4}}) {
        declare_more = [&](Frame& frame) { frame.clear(frame.image("subject", info), {{1, 1, 1, 1}}); };
        EXPECT_GT(look().count(IM_COL32_WHITE), 10'000) << format_info(info.format).name;
    }
}

TEST_F(Inspecting, SavingNeverReplacesAFile) {
    look();
    press("Save frame file");
    press("Save frame file");
    press("Save report");
    EXPECT_THAT(words, HasSubstr("frame-1.html"));
    for (const char* name : {"frame-1.json", "frame-2.json"})
        EXPECT_EQ(must(capture::load_frame(folder / name)).passes.size(), 5U);
    EXPECT_THAT(must(read_file(folder / "frame-1.html", 1_MiB)), HasSubstr("canvas"));

    std::filesystem::remove_all(folder);
    press("Save report");
    EXPECT_THAT(words, HasSubstr("cannot write"));
}

TEST_F(Inspecting, SnapshotsRefuseWhatHasNoContents) {
    Frame frame = gpu().begin_frame();
    const ImageRef image = frame.image("levels", {Format::r32u, {2, 2}, 2});
    frame.clear(image.mip(0), {{7}}).name("first");
    frame.clear(image, {{8}});
    EXPECT_FALSE(frame.find_image("levels", 1));
    EXPECT_FALSE(frame.snapshot("none", image.mip(1), "first"));
    EXPECT_FALSE(frame.snapshot("none", image.mip(0), "first", 1));
    EXPECT_THAT(
        result_of<std::uint32_t>(frame, frame.snapshot("kept", frame.find_image("levels").mip(0), "first")),
        Each(7));

    Frame wrong = gpu().begin_frame();
    std::ignore = wrong.snapshot("stale", image);
    EXPECT_TRUE(fails(gpu().submit(std::move(wrong)), ErrorCode::invalid_argument, {"'stale'"}));
}

} // namespace
} // namespace weft::test
