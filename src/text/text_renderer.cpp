#include "text/batch_cache.hpp"
#include "weft_text_shaders.hpp"

namespace weft {

using namespace text;

class TextRenderer::State {
public:
    State(const Device& device, Fonts given, Graphics<TextRoot> pipeline, const TextOptions& options)
        : fonts(std::move(given)), atlas(device, options.atlas_budget), pipeline_(std::move(pipeline)),
          batches_(device, maker_, atlas) {}

    Result<> find_quads(Frame& frame, Extent target, std::span<const Label> labels) {
        found_.clear();
        colors_.clear();
        while (!labels.empty()) {
            const std::span<const Label> batch = BatchCache::first_batch(labels);
            WEFT_SET(const Quads quads, batches_.find(frame, batch, target));
            if (quads.count > 0) found_.emplace_back(quads, static_cast<std::uint32_t>(colors_.size()));
            for (const Label& label : batch)
                colors_.emplace_back(label.color.r, label.color.g, label.color.b, label.color.a);
            labels = labels.subspan(batch.size());
        }
        return {};
    }

    void draw_quads(Frame& frame, const RasterPass& pass, const ImageInfo& target) const {
        TextRoot root{.pages = frame.data(atlas.textures()),
                      .colors = frame.data(colors_),
                      .target_size = {target.extent.width, target.extent.height},
                      .encode_srgb = format_info(target.format).name.contains("UNORM")};
        for (const auto& [quads, first_label] : found_) {
            root.quads = quads.first;
            root.first_label = first_label;
            pass.draw(pipeline_, vertices(6 * static_cast<std::uint32_t>(quads.count)), root);
        }
    }

    void evict() {
        atlas.end_draw();
        batches_.end_draw();
    }

    Fonts fonts;
    Atlas atlas;

private:
    Graphics<TextRoot> pipeline_;
    QuadMaker maker_{fonts, *fonts.store_, atlas};
    BatchCache batches_;
    std::vector<std::pair<Quads, std::uint32_t>> found_; ///< Each with its first label.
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
    if (Result<> found = state_->find_quads(frame, target.image.extent(), labels))
        state_->draw_quads(frame, pass, target.image.info());
    else
        frame.fail(std::move(found).error());
    state_->evict();
    return pass;
}

const Fonts& TextRenderer::fonts() const {
    return state_->fonts;
}

AtlasReport TextRenderer::atlas() const {
    return state_->atlas.report();
}

} // namespace weft
