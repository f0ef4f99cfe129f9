// Fonts, and the layout of UTF-8 text in them. It needs no device. Link weft::text; see docs/text.md.
#pragma once

#include <weft/error.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace weft {

namespace text {
class FontStore;
} // namespace text

inline constexpr float max_text_size = 16384;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;

/// Which point of each line is at the text's position.
enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    float size = 16; ///< Pixels to the em, up to `max_text_size`.
    Align align = Align::left;

    bool operator==(const TextStyle&) const = default;
};

struct PlacedGlyph {
    std::uint32_t font = 0;    ///< In the order in which fonts were added.
    std::uint32_t glyph = 0;   ///< 0 is the font's sign for a missing glyph.
    std::uint32_t cluster = 0; ///< The first byte of the characters that it shows.
    float x = 0;               ///< Of its origin on the baseline.
    float y = 0;
};

/// In pixels from the text's position, which is at the top of its first line; y goes down.
struct TextLayout {
    std::vector<PlacedGlyph> glyphs{}; ///< Line by line, from left to right.
    float width = 0;                   ///< Of the widest line.
    float height = 0;
};

/// Each character comes from the first font that has it together with its marks. The first font also sets
/// the height of lines. One thread uses it at a time.
class Fonts {
public:
    Fonts();
    Fonts(Fonts&&) noexcept;
    Fonts& operator=(Fonts&&) noexcept;
    ~Fonts();

    /// An outline font that FreeType reads; `face` picks from a collection. Any other is `invalid_file`.
    [[nodiscard]] Result<> add(const std::filesystem::path& path, std::uint16_t face = 0);
    /// Copies the bytes. The name is for errors.
    [[nodiscard]] Result<> add(std::string_view name, std::span<const std::byte> bytes,
                               std::uint16_t face = 0);

    /// Shapes, orders and measures. Lines end at LF, CR, CRLF and Unicode's separators, and each takes
    /// its direction from its first letter. Invalid UTF-8 becomes U+FFFD.
    [[nodiscard]] Result<TextLayout> layout(std::string_view utf8, const TextStyle& style = {}) const;

private:
    friend class TextRenderer;

    std::unique_ptr<text::FontStore> store_;
};

} // namespace weft
