#include "base/fail.hpp"
#include "text/run_cache.hpp"
#include "weft_text_shaders.hpp"

#include <algorithm>
#include <cmath>

namespace weft {

using namespace text;

namespace {

constexpr std::size_t most_labels = std::size_t{1} << (32 - page_bits);

constexpr std::uint32_t pack_pair(std::uint32_t x, std::uint32_t y) {
    return x | y << 16;
}

/// Anything further is out of view, and this keeps sums in 32 bits.
std::int32_t nearest_pixel(float coordinate) {
    return static_cast<std::int32_t>(std::floor(std::clamp(coordinate, -0x1p29F, 0x1p29F) + 0.5));
}

} // namespace

class TextRenderer::State {
public:
    State(const Device& device, Fonts given, Graphics<TextRoot> pipeline, const TextOptions& options)
        : fonts(std::move(given)), atlas(device, options.atlas_budget), pipeline_(std::move(pipeline)) {}

    Result<> draw(Frame& frame, const RasterPass& pass, const ImageInfo& target, List<Label> labels) {
        if (labels.size() > most_labels)
            return fail(ErrorCode::limit_exceeded, "one draw takes at most {} labels", most_labels);
        width_ = static_cast<std::int32_t>(target.extent.width);
        height_ = static_cast<std::int32_t>(target.extent.height);
        quads_.clear();
        colors_.clear();
        runs_.trim();
        for (const Label& label : labels) WEFT_TRY(add_label(label));
        if (quads_.empty()) return {};

        pass.draw(pipeline_, vertices(6 * static_cast<std::uint32_t>(quads_.size())),
                  {.quads = frame.data(quads_),
                   .pages = frame.data(atlas.textures()),
                   .colors = frame.data(colors_),
                   .target_size = {width_, height_},
                   .encode_srgb = format_info(target.format).name.contains("UNORM")});
        return {};
    }

    Fonts fonts;
    Atlas atlas;

private:
    Result<> add_label(const Label& label) {
        if (std::isnan(label.position[0]) || std::isnan(label.position[1]))
            return fail(ErrorCode::invalid_argument, "the position of label {} is not a number",
                        colors_.size());
        WEFT_SET(const std::span<Sprite> sprites, runs_.find(label.text, label.style));
        const std::int32_t left = nearest_pixel(label.position[0]);
        const std::int32_t top = nearest_pixel(label.position[1]);
        for (Sprite& sprite : sprites) {
            const PixelBox box{left + sprite.x, top + sprite.y, sprite.whole.area.width,
                               sprite.whole.area.height};
            if (box.x >= width_ || box.y >= height_ || box.x + box.width <= 0 || box.y + box.height <= 0)
                continue;
            if (box.width > tile_side || box.height > tile_side) [[unlikely]] {
                WEFT_TRY(add_tiles(sprite.whole, box));
                continue;
            }
            if (!atlas.keep(sprite.place)) [[unlikely]] {
                WEFT_SET(sprite.place, atlas.find(*fonts.store_, sprite.whole));
            }
            add_quad(box, sprite.place);
        }
        colors_.emplace_back(label.color.r, label.color.g, label.color.b, label.color.a);
        return {};
    }

    /// The tiles in view of a glyph that covers `box` of the target.
    Result<> add_tiles(const Tile& whole, const PixelBox& box) {
        const auto first_in_view = [](std::int32_t edge) {
            return std::max(-edge, 0) / tile_side * tile_side;
        };
        for (std::int32_t y = first_in_view(box.y); y < std::min(box.height, height_ - box.y); y += tile_side)
            for (std::int32_t x = first_in_view(box.x); x < std::min(box.width, width_ - box.x);
                 x += tile_side) {
                const PixelBox area{whole.area.x + x, whole.area.y + y, std::min(tile_side, box.width - x),
                                    std::min(tile_side, box.height - y)};
                WEFT_SET(const Place place, atlas.find(*fonts.store_, {whole.image, area}));
                add_quad({box.x + x, box.y + y, area.width, area.height}, place);
            }
        return {};
    }

    void add_quad(const PixelBox& box, const Place& place) {
        const auto label = static_cast<std::uint32_t>(colors_.size());
        quads_.emplace_back(glsl::ivec2{box.x, box.y}, pack_pair(box.width, box.height),
                            pack_pair(place.x, place.y), place.slot | label << page_bits);
    }

    Graphics<TextRoot> pipeline_;
    RunCache runs_{fonts, *fonts.store_};
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::vector<Quad> quads_;
    std::vector<glsl::vec4> colors_;
};

Result<TextRenderer> TextRenderer::create(const Device& device, Fonts fonts, const TextOptions& options) {
    WEFT_TRY(fonts.layout("")); // Refuses an empty store now, not at the first draw.
    WEFT_SET(auto pipeline, device.graphics<TextRoot>({.vertex = shaders::glyph_vert,
                                                       .fragment = shaders::glyph_frag,
                                                       .state = {.blend = alpha_blend}}));
    return TextRenderer(std::make_unique<State>(device, std::move(fonts), std::move(pipeline), options));
}

TextRenderer::TextRenderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
TextRenderer::TextRenderer(TextRenderer&&) noexcept = default;
TextRenderer& TextRenderer::operator=(TextRenderer&&) noexcept = default;
TextRenderer::~TextRenderer() = default;

RasterPass TextRenderer::draw(Frame& frame, const Attachment& target, List<Label> labels) {
    const RasterPass pass = frame.raster("text", {.color = {target}});
    if (Result<> drawn = state_->draw(frame, pass, target.image.info(), labels); !drawn)
        frame.fail(std::move(drawn).error());
    state_->atlas.end_draw();
    return pass;
}

const Fonts& TextRenderer::fonts() const {
    return state_->fonts;
}

AtlasReport TextRenderer::atlas() const {
    return state_->atlas.report();
}

} // namespace weft
