// Drawing text. Link weft::text; see docs/text.md.
#pragma once

#include <weft/device.hpp>
#include <weft/fonts.hpp>
#include <weft/frame.hpp>

namespace weft {

struct Label {
    std::string_view text{}; ///< UTF-8.
    glsl::vec2 position{};   ///< In pixels from the top left of the target; rounded to whole ones.
    TextStyle style{};
    Color color{1, 1, 1, 1};
};

struct TextOptions {
    /// Past this, the pages of the atlas that have gone unused longest are dropped. It keeps whatever the
    /// last draw needed, and a draw that needs over 1 GiB is `limit_exceeded`.
    Bytes atlas_budget = 16_MiB;
};

struct AtlasReport {
    Bytes size{};     ///< Now.
    Bytes uploaded{}; ///< So far.
    std::uint64_t evicted_pages = 0;
};

/// Remembers the layouts and glyphs that it has drawn, so unchanged text is cheap. One thread uses it at a
/// time.
class TextRenderer {
public:
    /// `fonts` holds at least one.
    [[nodiscard]] static Result<TextRenderer> create(const Device& device, Fonts fonts,
                                                     const TextOptions& options = {});
    TextRenderer(TextRenderer&&) noexcept;
    TextRenderer& operator=(TextRenderer&&) noexcept;
    ~TextRenderer();

    /// Adds one pass that blends the labels over `target`, in order. A UNORM target is taken to hold sRGB
    /// values. A mistake in the arguments fails the frame.
    RasterPass draw(Frame& frame, const Attachment& target, List<Label> labels);

    /// For measuring.
    [[nodiscard]] const Fonts& fonts() const;
    [[nodiscard]] AtlasReport atlas() const;

private:
    class State;
    explicit TextRenderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace weft
