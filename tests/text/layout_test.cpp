#include "text/fonts.hpp"

#include <weft/file.hpp>

#include <cmath>
#include <random>

namespace weft::test {
namespace {

using Column = std::vector<std::uint32_t>;

class Shaping : public testing::Test {
protected:
    [[nodiscard]] TextLayout set(std::string_view utf8, Align align = Align::left) const {
        return must(fonts.layout(utf8, {100, align}));
    }
    [[nodiscard]] Column each(std::uint32_t PlacedGlyph::* field, std::string_view utf8) const {
        Column column;
        for (const PlacedGlyph& glyph : set(utf8).glyphs) column.push_back(glyph.*field);
        return column;
    }
    [[nodiscard]] Column glyphs(std::string_view utf8) const { return each(&PlacedGlyph::glyph, utf8); }

    Fonts fonts = load_fonts();
};

TEST_F(Shaping, PairsAreKerned) {
    EXPECT_LT(set("AV").width, set("A").width + set("V").width - 5);
    EXPECT_FLOAT_EQ(set("HH").width, 2 * set("H").width);
}

TEST_F(Shaping, MarksSitOnTheirBase) {
    EXPECT_EQ(glyphs("e\u0301"), glyphs("\u00E9"));
    // No character is this pair, so the mark is placed by the font's anchors.
    const TextLayout marked = set("Q\u0301");
    ASSERT_EQ(marked.glyphs.size(), 2);
    EXPECT_EQ(marked.width, set("Q").width);
    EXPECT_EQ(marked.glyphs[1].cluster, 0);
    EXPECT_LT(marked.glyphs[1].y, marked.glyphs[0].y - 10);
}

TEST_F(Shaping, HebrewRunsRightToLeftAmongLatin) {
    EXPECT_EQ(each(&PlacedGlyph::cluster, "a \u05D0\u05D1 b"), (Column{0, 1, 4, 2, 6, 7}));
    EXPECT_EQ(each(&PlacedGlyph::cluster, "\u05D0\u05D1 ab"), (Column{5, 6, 4, 2, 0}));
}

TEST_F(Shaping, ArabicLettersJoin) {
    // Three of one letter take its final, medial and initial forms, from left to right.
    EXPECT_EQ(glyphs("x\u0628\u0628\u0628"),
              (Column{glyphs("x")[0], glyphs("\uFE90")[0], glyphs("\uFE92")[0], glyphs("\uFE91")[0]}));
}

TEST_F(Shaping, LaterFontsFillTheGaps) {
    const Column joined = glyphs("\u0628\u0628");
    fonts = load_fonts({WEFT_LATIN_FONT, WEFT_FONT});
    EXPECT_EQ(each(&PlacedGlyph::font, "a\u05D0b"), (Column{0, 1, 0}));
    EXPECT_EQ(glyphs("\u0628\u0628"), joined);
    EXPECT_EQ(each(&PlacedGlyph::font, "a\u20D7"), (Column{1, 1})) << "a base follows its mark";
}

TEST_F(Shaping, AMissingGlyphTakesRoom) {
    EXPECT_EQ(glyphs("\u4E2D"), Column{0});
    EXPECT_GT(set("\u4E2D").width, 20);
}

TEST_F(Shaping, InvalidUtf8BecomesReplacementCharacters) {
    EXPECT_EQ(glyphs("a\xFFz"), glyphs("a\uFFFDz"));
    EXPECT_EQ(glyphs("\xC0\x80"), glyphs("\uFFFD\uFFFD"));
    EXPECT_EQ(glyphs("z\xE2"), glyphs("z\uFFFD"));

    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): every run is the same.
    for (int round = 0; round < 100; ++round) {
        std::string noise(40, '\0');
        for (char& byte : noise) byte = static_cast<char>(random());
        for (const PlacedGlyph& glyph : set(noise).glyphs) EXPECT_LT(glyph.cluster, noise.size());
    }
}

TEST_F(Shaping, LinesStackAndAlign) {
    const TextLayout one = set("wide");
    const TextLayout three = set("wide\r\n\ni", Align::right);
    ASSERT_EQ(three.glyphs.size(), 5);
    EXPECT_EQ(three.width, one.width);
    EXPECT_FLOAT_EQ(three.height, 3 * one.height);
    EXPECT_FLOAT_EQ(three.glyphs[4].y, three.glyphs[0].y + 2 * one.height);
    EXPECT_FLOAT_EQ(three.glyphs[4].x, -set("i").width);
    EXPECT_FLOAT_EQ(set("wide", Align::center).glyphs[0].x, -one.width / 2);
    EXPECT_FLOAT_EQ(set("i\tx").glyphs[2].x, 200);
    EXPECT_EQ(set("a\rb\u2029c").height, three.height);
    EXPECT_EQ(set("").height, 0);
}

TEST_F(Shaping, FontsComeFromMemoryAndBrokenOnesAreNamed) {
    const float width = set("weft").width;
    std::string bytes = must(read_file(WEFT_FONT, 16_MiB));
    const auto font = std::as_bytes(std::span(bytes));
    fonts = {};
    EXPECT_TRUE(fails(fonts.add("absent.ttf"), ErrorCode::file_access, {"absent.ttf"}));
    EXPECT_TRUE(fails(fonts.add("empty", font.first(0)), ErrorCode::invalid_file, {"'empty'"}));
    EXPECT_TRUE(fails(fonts.add("cut", font.first(5000)), ErrorCode::invalid_file, {"'cut'"}));
    EXPECT_TRUE(
        fails(fonts.add("junk", font.subspan(999)), ErrorCode::invalid_file, {"no known font format"}));
    EXPECT_TRUE(fails(fonts.add("single", font, 1), ErrorCode::invalid_file, {"no such face"}));
    EXPECT_TRUE(fails(fonts.layout("x"), ErrorCode::invalid_argument, {"needs a font"}));

    must(fonts.add("whole", font));
    bytes.assign(bytes.size(), '\0');
    EXPECT_EQ(set("weft").width, width);
}

TEST_F(Shaping, LimitsAreRefused) {
    for (const float size : {0.0F, -1.0F, max_text_size + 1, NAN})
        EXPECT_TRUE(fails(fonts.layout("x", {size}), ErrorCode::out_of_range, {"size"}));
    EXPECT_TRUE(fails(fonts.layout(std::string(max_text_bytes + 1, 'x')), ErrorCode::limit_exceeded));
}

} // namespace
} // namespace weft::test
