#include "live_frame.hpp"

#include <weft/capture.hpp>

#include <algorithm>

namespace weft::app {
namespace {

constexpr Bytes word_size{4};

/// Keeps the format if shaders can store floats in it, and otherwise comes close to its size.
Format float_format(Format format) {
    const FormatInfo& info = format_info(format);
    if ((info.aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0) return format;
    if (is_depth_stencil(format)) return Format::d16;
    if (info.block_width > 1) return Format::r8;
    if (info.numeric == Numeric::real && !info.srgb && std::has_single_bit(info.block_bytes)) return format;
    constexpr std::array by_size{Format::r8, Format::rg8, Format::rgba8, Format::rgba16f, Format::rgba32f};
    return by_size[std::min<std::size_t>(std::bit_width(info.block_bytes - 1), by_size.size() - 1)];
}

void widen_to_words(ByteRange& range) {
    const Bytes end = align_up(range.end(), word_size);
    range.offset = range.offset / word_size.count * word_size.count;
    range.size = end - range.offset;
}

ImageInfo image_info(const plan::Resource& resource) {
    return {resource.format, resource.extent, resource.mips, resource.layers, resource.samples};
}

} // namespace

Result<plan::FrameDescription> make_runnable(plan::FrameDescription frame) {
    WEFT_TRY(plan::analyse(frame));
    for (plan::Resource& resource : frame.resources) {
        resource.size = align_up(resource.size, word_size);
        if (resource.kind == plan::ResourceKind::image) resource.format = float_format(resource.format);
    }
    for (plan::Use& use : frame.uses) {
        widen_to_words(use.bytes);
        if (use.access == Access::acceleration || use.access == Access::build_input) {
            use.access = Access::storage;
            use.stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
        }
    }
    for (const plan::PassId id : frame.passes.ids()) {
        plan::Pass& pass = frame.passes[id];
        const auto uses = frame.uses_of(id);
        if (std::cmp_greater(std::ranges::count(uses, Access::color, &plan::Use::access), max_color_targets))
            return std::unexpected(Error{ErrorCode::limit_exceeded,
                                         "pass '" + pass.name + "' has more than 8 colour attachments"});
        if (pass.kind == PassKind::raster &&
            std::ranges::none_of(uses, plan::is_attachment, &plan::Use::access))
            pass.kind = PassKind::compute;
    }
    return frame;
}

Result<plan::FrameDescription> load_runnable(const std::filesystem::path& path) {
    WEFT_SET(plan::FrameDescription loaded, capture::load_frame(path));
    if (loaded.name.empty()) loaded.name = path.stem().string();
    Result<plan::FrameDescription> frame = make_runnable(std::move(loaded));
    if (!frame) frame.error().message.insert(0, path.string() + ": ");
    return frame;
}

LiveUse::LiveUse(const plan::FrameDescription& frame, const plan::Use& use) : Use(use) {
    const plan::Resource& whole = frame.resources[resource];
    is_image = whole.kind == plan::ResourceKind::image;
    is_whole = is_image ? mips.count == whole.mips && layers.count == whole.layers : bytes.size == whole.size;
}

void TargetList::add(Access access, const Attachment& attachment) {
    if (access == Access::color) {
        colors_[count_++] = attachment;
    } else if (access == Access::depth) {
        depth_ = attachment;
    } else {
        const auto source = std::ranges::find_if(colors_, [&](const Attachment& color) {
            return !color.resolve && color.image.info().format == attachment.image.info().format;
        });
        (source != colors_.end() ? *source : depth_).resolve = attachment.image;
    }
}

Result<LiveResources> LiveResources::create(const Device& device, const plan::FrameDescription& description,
                                            FunctionRef<std::uint32_t(plan::ResourceId)> first_word) {
    LiveResources made(description);
    made.refs_.resize(description.resources.size());
    for (const plan::ResourceId id : description.resources.ids()) {
        const plan::Resource& resource = description.resources[id];
        if (!resource.imported) continue;
        Import& import = made.imports_.emplace_back();
        const std::size_t count = resource.size.count / word_size.count;
        if (resource.kind == plan::ResourceKind::image) {
            WEFT_SET(import.image, device.create_image(resource.name, image_info(resource)));
        } else if (const std::uint32_t word = first_word(id); word != 0) {
            WEFT_SET(import.words, device.create_buffer(resource.name, std::vector(count, word)));
        } else {
            WEFT_SET(import.words, device.create_buffer<std::uint32_t>(resource.name, count));
        }
    }
    return made;
}

void LiveResources::declare(Frame& frame) {
    auto import = imports_.begin();
    for (const plan::ResourceId id : refs_.ids()) {
        const plan::Resource& resource = description_->resources[id];
        if (resource.kind == plan::ResourceKind::image)
            refs_[id].image = resource.imported ? frame.import(import++->image)
                                                : frame.image(resource.name, image_info(resource));
        else
            refs_[id].words = resource.imported
                                  ? frame.import(import++->words)
                                  : frame.buffer<std::uint32_t>(resource.name, resource.size.count / 4);
    }
}

} // namespace weft::app
