// From UTF-8 to placed glyphs. This picks the fonts; raqm orders the runs and has HarfBuzz shape them.
#include "base/fail.hpp"
#include "text/font_store.hpp"

#include <hb.h>
#include <raqm.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace text {
namespace {

/// Each has its code point, and as its cluster its first byte.
using Characters = std::span<const hb_glyph_info_t>;
using Decoded = std::unique_ptr<hb_buffer_t, Destroyer<hb_buffer_destroy>>;

constexpr double tab_ems = 2;

Decoded decode(std::string_view utf8) {
    Decoded buffer(hb_buffer_create());
    const auto length = static_cast<int>(utf8.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows.
    hb_buffer_add_utf8(buffer.get(), utf8.data(), length, 0, length);
    return buffer;
}

hb_unicode_general_category_t category_of(const hb_glyph_info_t& character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character.codepoint);
}

/// Joiners and variation selectors steer the shaper and need no glyph.
bool is_invisible(const hb_glyph_info_t& character) {
    return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           (character.codepoint >= 0xFE00 && character.codepoint <= 0xFE0F);
}

bool joins_previous(const hb_glyph_info_t& character) {
    switch (category_of(character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT: return true;
    default: return false;
    }
}

std::uint32_t shown_as(const hb_glyph_info_t& character) {
    return character.codepoint == '\t' ? ' ' : character.codepoint;
}

/// Unicode's separators of lines and paragraphs. raqm takes one paragraph at a time.
bool ends_line(const hb_glyph_info_t& character) {
    constexpr hb_codepoint_t separators[] = {'\n', '\r', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029};
    return std::ranges::contains(separators, character.codepoint);
}

std::vector<Characters> split_lines(Characters rest) {
    std::vector<Characters> lines;
    if (rest.empty()) return lines;
    for (;;) {
        const Characters line = lines.emplace_back(rest.begin(), std::ranges::find_if(rest, ends_line));
        rest = rest.subspan(line.size());
        if (rest.empty()) return lines;
        const bool is_crlf = rest.size() > 1 && rest[0].codepoint == '\r' && rest[1].codepoint == '\n';
        rest = rest.subspan(is_crlf ? 2 : 1);
    }
}

/// The first that has the whole cluster, or else the first that has its base.
FT_Face face_for(const FontStore& fonts, Characters cluster) {
    for (const Characters needed : {cluster, cluster.first(1)})
        for (std::uint32_t font = 0; font < fonts.size(); ++font) {
            const auto is_covered = [&](const hb_glyph_info_t& character) {
                return FT_Get_Char_Index(fonts.face(font), shown_as(character)) != 0 ||
                       is_invisible(character);
            };
            if (std::ranges::all_of(needed, is_covered)) return fonts.face(font);
        }
    return fonts.face(0);
}

class Typesetter {
public:
    Typesetter(const FontStore& fonts, const TextStyle& style)
        : fonts_(fonts), align_(style.align), scale_(style.size / units_per_em) {
        const FT_Size_Metrics& metrics = fonts.face(0)->size->metrics;
        line_height_ = static_cast<double>(metrics.height) * scale_;
        ascent_ = static_cast<double>(metrics.ascender) * scale_;
    }

    Result<> add_line(Characters line) {
        if (!line.empty()) {
            if (!shape(line)) return fail(ErrorCode::out_of_memory, "cannot shape a line of text");
            place(line);
        }
        layout_.height = static_cast<float>(++lines_ * line_height_);
        return {};
    }

    TextLayout finish() && { return std::move(layout_); }

private:
    bool shape(Characters line) {
        std::vector<std::uint32_t> code_points(line.size());
        std::ranges::transform(line, code_points.begin(), shown_as);
        raqm_clear_contents(shaper_.get());
        if (!raqm_set_text(shaper_.get(), code_points.data(), code_points.size())) return false;
        for (std::size_t first = 0, end = 0; first < line.size(); first = end) {
            for (++end; end < line.size() && joins_previous(line[end]);) ++end;
            FT_Face face = face_for(fonts_, line.subspan(first, end - first));
            if (!raqm_set_freetype_face_range(shaper_.get(), face, first, end - first)) return false;
        }
        return raqm_set_freetype_load_flags(shaper_.get(), FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) &&
               raqm_layout(shaper_.get());
    }

    void place(Characters line) {
        std::size_t count = 0;
        const raqm_glyph_t* const glyphs = raqm_get_glyphs(shaper_.get(), &count);
        const double baseline = lines_ * line_height_ + ascent_;
        constexpr double tab = tab_ems * units_per_em;
        double pen = 0;
        for (const raqm_glyph_t& glyph : std::span(glyphs, count)) {
            const hb_glyph_info_t& character = line[glyph.cluster];
            layout_.glyphs.push_back({font_of(glyph.ftface), glyph.index, character.cluster,
                                      static_cast<float>((pen + glyph.x_offset) * scale_),
                                      static_cast<float>(baseline - glyph.y_offset * scale_)});
            pen = character.codepoint == '\t' ? (std::floor(pen / tab) + 1) * tab : pen + glyph.x_advance;
        }

        const auto width = static_cast<float>(pen * scale_);
        const float shift = align_ == Align::left ? 0 : align_ == Align::center ? width / 2 : width;
        for (PlacedGlyph& glyph : std::span(layout_.glyphs).last(count)) glyph.x -= shift;
        layout_.width = std::max(layout_.width, width);
    }

    [[nodiscard]] std::uint32_t font_of(FT_Face face) const {
        std::uint32_t font = 0;
        while (fonts_.face(font) != face) ++font;
        return font;
    }

    const FontStore& fonts_;
    Align align_;
    double scale_; ///< From FreeType's units to pixels.
    double line_height_ = 0;
    double ascent_ = 0;
    std::uint32_t lines_ = 0;
    std::unique_ptr<raqm_t, Destroyer<raqm_destroy>> shaper_{raqm_create()};
    TextLayout layout_;
};

} // namespace
} // namespace text

Result<TextLayout> Fonts::layout(std::string_view utf8, const TextStyle& style) const {
    if (store_->size() == 0) return fail(ErrorCode::invalid_argument, "text needs a font, and there is none");
    if (std::isnan(style.size) || style.size <= 0 || style.size > max_text_size)
        return fail(ErrorCode::out_of_range, "the size of text is above 0 and at most {}, not {}",
                    max_text_size, style.size);
    if (utf8.size() > max_text_bytes)
        return fail(ErrorCode::limit_exceeded, "a text has at most {} bytes, not {}", max_text_bytes,
                    utf8.size());

    const text::Decoded decoded = text::decode(utf8);
    const text::Characters characters(hb_buffer_get_glyph_infos(decoded.get(), nullptr),
                                      hb_buffer_get_length(decoded.get()));
    text::Typesetter typesetter(*store_, style);
    for (const text::Characters line : text::split_lines(characters)) WEFT_TRY(typesetter.add_line(line));
    return std::move(typesetter).finish();
}

} // namespace weft
