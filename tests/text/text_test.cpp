#include "support/gpu_test.hpp"
#include "text/fonts.hpp"

#include <weft/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft::test {
namespace {

using Pixel = std::array<std::uint8_t, 4>;
using Pixels = std::vector<Pixel>;
constexpr std::uint32_t side = 160;
constexpr Color black{0, 0, 0, 1};

/// The pixels that are not black.
struct Ink {
    double area = 0;
    std::uint32_t left = side;
    std::uint32_t top = side;
    std::uint32_t right = 0;
    std::uint32_t bottom = 0;

    explicit Ink(const Pixels& pixels) {
        for (std::uint32_t index = 0; index < pixels.size(); ++index) {
            if (pixels[index][0] == 0) continue;
            area += pixels[index][0] / 255.0;
            left = std::min(left, index % side);
            right = std::max(right, index % side + 1);
            top = std::min(top, index / side);
            bottom = index / side + 1;
        }
    }
};

class Text : public GpuTest {
protected:
    TextRenderer renderer(const TextOptions& chosen = {}) {
        return must(TextRenderer::create(gpu(), load_fonts(), chosen));
    }
    static Readback<Pixel> declare(Frame& frame, TextRenderer& with, List<Label> labels,
                                   Format format = Format::rgba8_srgb, const Color& ground = black) {
        const ImageRef target = frame.image("target", format, {side, side});
        with.draw(frame, clear(target, ground), labels);
        return frame.read_back<Pixel>(target);
    }
    Pixels render(TextRenderer& with, List<Label> labels, Format format = Format::rgba8_srgb,
                  const Color& ground = black) {
        Frame frame = gpu().begin_frame();
        const auto pixels = declare(frame, with, labels, format, ground);
        return run(std::move(frame), pixels);
    }
};

TEST_F(Text, InkLiesWhereTheLayoutSays) {
    TextRenderer text = renderer();
    const Label label{"Hill\nHill", {20, 30}, {40}};
    const TextLayout layout = must(text.fonts().layout(label.text, label.style));
    const Ink ink(render(text, {label}));
    EXPECT_NEAR(ink.left, 20 + 3, 1);
    EXPECT_NEAR(ink.right, 20 + layout.width - 3, 1);
    EXPECT_NEAR(ink.top, 30 + layout.glyphs[0].y - 0.76 * 40, 1);
    EXPECT_EQ(ink.bottom, 30 + std::lround(layout.glyphs[4].y));
}

TEST_F(Text, MarksMissingGlyphsAndInvalidBytesAllShow) {
    TextRenderer text = renderer();
    const auto picture = [&](std::string_view utf8) { return render(text, {{utf8, {10, 20}, {32}}}); };
    EXPECT_LT(Ink(picture("Q\u0301")).top + 3, Ink(picture("Q")).top);
    EXPECT_LE(Ink(picture("Q\u0301")).right, Ink(picture("Q")).right);
    EXPECT_GT(Ink(picture("\u4E2D")).area, 50);
    EXPECT_EQ(picture("a\xFF"), picture("a\uFFFD"));
    EXPECT_EQ(picture("a \u05D0\u05D1"), picture("\u202Da \u05D1\u05D0")) << "as if forced left to right";
    EXPECT_EQ(Ink(picture(" \n")).area, 0);
}

TEST_F(Text, SrgbAndUnormTargetsLookTheSame) {
    TextRenderer text = renderer();
    for (const Format format : {Format::rgba8, Format::rgba8_srgb}) {
        const Pixels pixels = render(
            text, {{"\u2588", {0, 0}, {40}, {1, 0.2159, 0, 1}}, {"\u2588", {50, 0}, {40}, {0, 0, 1, 1}}},
            format);
        EXPECT_EQ(pixels[20 * side + 15], (Pixel{255, 128, 0, 255}));
        EXPECT_EQ(pixels[20 * side + 65], (Pixel{0, 0, 255, 255}));
    }
    for (const double ink : {0, 1}) {
        const Label label{"Weft &", {4, 4}, {21}, {ink, ink, ink, 1}};
        const Color ground{1 - ink, 1 - ink, 1 - ink, 1};
        EXPECT_TRUE(std::ranges::equal(render(text, {label}, Format::rgba8, ground),
                                       render(text, {label}, Format::rgba8_srgb, ground),
                                       [](Pixel a, Pixel b) { return std::abs(a[0] - b[0]) <= 2; }));
    }
}

TEST_F(Text, OnlyNewGlyphsAreUploaded) {
    TextRenderer text = renderer();
    const Pixels first = render(text, {{"steady"}});
    const Bytes uploaded = text.atlas().uploaded;
    EXPECT_LT(uploaded, 1_KiB);
    EXPECT_EQ(render(text, {{"steady"}}), first);
    render(text, {{"stead", {9, 9}, {}, {1, 0, 0, 1}}, {"out of view", {0, 5000}}});
    EXPECT_EQ(text.atlas().uploaded, uploaded);
    render(text, {{"steady!"}});
    EXPECT_GT(text.atlas().uploaded, uploaded);
    EXPECT_LT(text.atlas().uploaded, uploaded + Bytes{64});
}

TEST_F(Text, EvictionSparesOpenFramesAndFramesInFlight) {
    options.frames_in_flight = 4;
    TextRenderer roomy = renderer();
    TextRenderer tight = renderer({.atlas_budget = {}});
    std::vector<std::vector<Label>> batches(6);
    float size = 120;
    for (std::vector<Label>& batch : batches)
        for (int label = 0; label < 30; ++label) batch.push_back({"@", {}, {size += 0.25F}, {1, 1, 1, 0.1}});

    // No frame can start before all have been declared.
    const Timeline gate = must(gpu().create_timeline("gate"));
    std::vector<Readback<Pixel>> pictures;
    for (std::size_t first = 0; first < 8; first += 2) {
        Frame frame = gpu().begin_frame();
        frame.fill(frame.buffer<std::uint32_t>("gate"), 0).wait(gate.at(1)).keep();
        for (const std::size_t batch : {first, first + 1})
            pictures.push_back(declare(frame, tight, batches[batch % batches.size()]));
        EXPECT_TRUE(gpu().submit(std::move(frame)));
    }
    must(gate.signal(1));

    for (std::size_t batch = 0; batch < pictures.size(); ++batch)
        EXPECT_TRUE(must(pictures[batch].get()) == render(roomy, batches[batch % batches.size()])) << batch;
    EXPECT_GT(tight.atlas().evicted_pages, 8);
    EXPECT_LT(tight.atlas().size, roomy.atlas().size / 2);
    EXPECT_EQ(roomy.atlas().evicted_pages, 0);
}

TEST_F(Text, HugeGlyphsAreSharpAndCostOnlyWhatIsInView) {
    TextRenderer text = renderer();
    // The stem of this letter starts 201 of the font's 2048 units from its origin.
    const Pixels pixels = render(text, {{"H", {80 - 201 * 8, -8000}, {max_text_size}}});
    const Ink ink(pixels);
    EXPECT_EQ(ink.left, 80);
    EXPECT_EQ(ink.area, 80 * side);
    EXPECT_LT(text.atlas().uploaded, 100_KiB);

    // Tiles meet without seams wherever the view cuts them.
    const Pixels whole = render(text, {{"\u2588", {-101, -203}, {1000}}});
    EXPECT_EQ(Ink(whole).area, side * side);
}

TEST_F(Text, StandingTextFollowsEveryChange) {
    TextRenderer text = renderer({.atlas_budget = {}});
    const std::string long_text(300, 'l');
    std::vector<Label> labels;
    for (int row = 0; row < 10; ++row)
        for (int column = 0; column < 10; ++column)
            labels.push_back({"ab", {column * 16, row * 14}, {11}, {1, row / 9.0, column / 9.0, 1}});
    labels.insert(labels.begin() + 5, {long_text, {0, 140}});
    const auto stays_right = [&] {
        TextRenderer fresh = renderer();
        const Pixels expected = render(fresh, labels);
        return render(text, labels) == expected && render(text, labels) == expected &&
               render(text, labels) == expected;
    };

    EXPECT_TRUE(stays_right());
    labels[90].text = "ba";
    labels[1].position[1] += 1;
    labels[5].color = {0, 1, 0, 1};
    EXPECT_TRUE(stays_right());
    labels[90].style.size = 12;
    labels[2].style.align = Align::right;
    EXPECT_TRUE(stays_right());
    render(text, {});
    EXPECT_EQ(text.atlas().size, Bytes{});
    render(text, {{"other glyphs"}});
    EXPECT_TRUE(stays_right());

    labels.back() = {"\u2588", {100, 100}, {40}, {0, 0, 1, 1}};
    EXPECT_EQ(render(text, labels)[120 * side + 115], (Pixel{0, 0, 255, 255}));
}

TEST_F(Text, ForgottenLayoutsComeBack) {
    TextRenderer text = renderer();
    const Pixels first = render(text, {{"early"}});
    for (const char letter : {'a', 'b', 'c'}) render(text, {{std::string(40000, letter)}});
    EXPECT_EQ(render(text, {{"early"}}), first);
}

TEST_F(Text, MistakesFailTheFrame) {
    EXPECT_TRUE(fails(TextRenderer::create(gpu(), {}), ErrorCode::invalid_argument, {"needs a font"}));
    TextRenderer text = renderer();
    const auto submit = [&](const Label& label) {
        Frame frame = gpu().begin_frame();
        declare(frame, text, {label});
        return gpu().submit(std::move(frame));
    };
    EXPECT_TRUE(fails(submit({"x", {}, {0}}), ErrorCode::out_of_range, {"size"}));
    EXPECT_TRUE(fails(submit({"x", {NAN, 0}}), ErrorCode::invalid_argument, {"position"}));
    EXPECT_TRUE(submit({"x", {INFINITY, -1e30}}));
}

} // namespace
} // namespace weft::test
