// Declaring clears, copies and blits.
#include "frame/declaration.hpp"

#include <limits>

namespace weft {
namespace detail {
namespace {

template <class Integer>
Integer saturate(double value) {
    using Limits = std::numeric_limits<Integer>;
    return value >= Limits::max()  ? Limits::max()
           : value > Limits::min() ? static_cast<Integer>(value)
                                   : Limits::min();
}

/// "copy to hdr".
PassRecord& begin_transfer(Declaration& frame, std::string_view verb, Ref subject) {
    const Part* part = frame.find_part(subject.token);
    return frame.add_pass(verb, part ? frame.resources[part->resource].name : Name{}, PassKind::transfer,
                          Queue::transfer);
}

void need_queue(PassRecord& pass, Queue queue) {
    pass.shape.furthest_queue = std::min(pass.shape.furthest_queue, queue);
}

struct ImageOperand {
    ResourceId resource;
    std::string_view name; ///< Until the next name is added.
    ImageInfo info;        ///< Of the whole image.
    Texels texels;         ///< In the ref's first mip.
    std::uint32_t mips;
};

/// A write discards the old contents only if it covers all that the ref names.
std::optional<ImageOperand> use_image(Declaration& frame, PassRecord& pass, ImageRef image, const Box& box,
                                      bool writes, bool several_mips = false) {
    const Part* part = frame.require_part(pass, image.ref());
    if (part == nullptr) return std::nullopt;
    const auto [mips, layers] = part->subresources;
    const std::string_view name = frame.name_of(*part);
    const ImageInfo info = frame.resources[part->resource].image_info();
    if (mips.count > 1 && !several_mips) {
        frame.fail(pass, ErrorCode::incompatible_view, "image '{}' has several mips: choose one with mip()",
                   name);
        return std::nullopt;
    }
    const std::optional<Texels> texels =
        frame.accept(find_texels(name, info, {mips.first, layers, box.offset, box.extent}), &pass);
    if (!texels) return std::nullopt;

    const Effect effect = !writes                    ? Effect::read
                          : texels->covers_mip(info) ? Effect::overwrite
                                                     : Effect::write;
    frame.add_use(pass, {PartId{image.ref().token.part()}, Access::transfer, effect});
    if (is_depth_stencil(info.format) || info.samples > 1) need_queue(pass, Queue::graphics);
    return ImageOperand{part->resource, name, info, *texels, mips.count};
}

bool can_copy(const ImageOperand& from, const ImageOperand& to) {
    const FormatInfo& a = format_info(from.info.format);
    const FormatInfo& b = format_info(to.info.format);
    const bool colors_match = a.aspects == VK_IMAGE_ASPECT_COLOR_BIT && b.aspects == a.aspects &&
                              a.block_bytes == b.block_bytes && a.block_width == b.block_width &&
                              a.block_height == b.block_height;
    return (from.info.format == to.info.format || colors_match) && from.info.samples == to.info.samples &&
           from.info.volume == to.info.volume && from.mips == to.mips &&
           from.texels.layers.count == to.texels.layers.count;
}

} // namespace

VkClearValue to_vk(const ClearValue& value, Format format) {
    std::array<std::uint32_t, 4> words{};
    if (is_depth_stencil(format)) {
        words = {std::bit_cast<std::uint32_t>(std::clamp(value.depth, 0.F, 1.F)), value.stencil};
    } else {
        const Numeric numeric = format_info(format).numeric;
        std::ranges::transform(std::array{value.color.r, value.color.g, value.color.b, value.color.a},
                               words.begin(), [&](double channel) {
                                   if (numeric == Numeric::real)
                                       return std::bit_cast<std::uint32_t>(static_cast<float>(channel));
                                   if (numeric == Numeric::unsigned_integer)
                                       return saturate<std::uint32_t>(channel);
                                   return std::bit_cast<std::uint32_t>(saturate<std::int32_t>(channel));
                               });
    }
    return std::bit_cast<VkClearValue>(words);
}

} // namespace detail

using namespace detail;

Pass Frame::clear(ImageRef image, const ClearValue& value) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "clear ", image.ref());
    need_queue(pass, Queue::compute);
    if (const auto target = use_image(frame, pass, image, {}, true, true)) {
        if (format_info(target->info.format).block_width > 1)
            frame.fail(pass, ErrorCode::unsupported_format,
                       "image '{}' is compressed, so it cannot be cleared", target->name);
        pass.put(record::Clear{LocalUse{0}, to_vk(value, target->info.format)});
    }
    return {frame, pass};
}

Pass Frame::add_fill(Ref buffer, std::uint32_t word) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "fill ", buffer);
    const BufferOperand target = frame.use_aligned(pass, buffer, Access::transfer, Effect::overwrite, {});
    if (target.range.size.count % 4 != 0)
        frame.fail(pass, ErrorCode::invalid_argument, "its size must be a multiple of 4 bytes");
    pass.put(record::Fill{target, word});
    return {frame, pass};
}

Pass Frame::copy_buffer(Ref from, Ref to) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "copy to ", to);
    const BufferOperand source = frame.use_buffer(pass, from, Access::transfer, Effect::read);
    // The size of data is no part of the shape, so the target's range does not follow it.
    const Effect effect = source.range.size == size_of(to) ? Effect::overwrite : Effect::write;
    const BufferOperand target =
        frame.use_aligned(pass, to, Access::transfer, effect, source.range.size, Bytes{1});
    if (source.range.size > Bytes{}) pass.put(record::CopyBuffer{source, target});
    return {frame, pass};
}

Pass Frame::copy(ImageRef from, ImageRef to, const Box& source, Offset destination) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "copy to ", to.ref());
    const bool whole = !source.extent && source.offset == Offset{} && destination == Offset{};
    auto a = use_image(frame, pass, from, source, false, whole);
    auto b = a ? use_image(frame, pass, to, {destination, a->texels.extent}, true, whole) : std::nullopt;
    if (!a || !b) return {frame, pass};
    if (!can_copy(*a, *b) || (a->mips > 1 && !b->texels.covers_mip(b->info)))
        frame.fail(pass, ErrorCode::invalid_argument,
                   "'{}' and '{}' differ in texel size, samples, dimensions, mips or layers", a->name,
                   b->name);
    for (std::uint32_t mip = 0; mip < a->mips; ++mip) {
        pass.put(
            record::CopyImage{a->resource, b->resource, image_copy(a->info.format, a->texels, b->texels)});
        a->texels.extent = mip_extent(a->texels.extent, 1);
        ++a->texels.mip;
        ++b->texels.mip;
    }
    return {frame, pass};
}

Pass Frame::copy_texels(Ref buffer, ImageRef image, const Box& box, bool to_image) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "copy to ", to_image ? image.ref() : buffer);
    const auto side = use_image(frame, pass, image, box, to_image);
    if (!side) return {frame, pass};
    const Format format = side->info.format;
    if (side->info.samples > 1)
        frame.fail(pass, ErrorCode::unsuitable_access, "image '{}' is multisampled: resolve it first",
                   side->name);
    // The stencil survives a copy to the depth.
    if (to_image && std::popcount(format_info(format).aspects) > 1) pass.uses.back().effect = Effect::write;

    const Bytes size = side->texels.size(format);
    const Effect effect = to_image                  ? Effect::read
                          : size == size_of(buffer) ? Effect::overwrite
                                                    : Effect::write;
    const BufferOperand texels =
        frame.use_aligned(pass, buffer, Access::transfer, effect, size, copy_alignment(format));
    pass.put(
        record::CopyTexels{texels, side->resource, to_image, buffer_image_copy(format, side->texels, {})});
    return {frame, pass};
}

Pass Frame::blit(ImageRef from, ImageRef to, Filter filter, const Box& source, const Box& destination) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_transfer(frame, "blit to ", to.ref());
    need_queue(pass, Queue::graphics);
    const auto a = use_image(frame, pass, from, source, false);
    const auto b = use_image(frame, pass, to, destination, true);
    if (!a || !b) return {frame, pass};
    if (a->texels.layers.count != b->texels.layers.count)
        frame.fail(pass, ErrorCode::invalid_argument, "'{}' and '{}' differ in layers", a->name, b->name);
    if (const auto chosen =
            frame.accept(blit_filter(frame.store().context(), a->name, a->info, b->info, filter), &pass))
        pass.put(record::Blit{a->resource, b->resource, image_blit(a->info.format, a->texels, b->texels),
                              *chosen});
    return {frame, pass};
}

void Frame::generate_mips(ImageRef image) {
    const ImageInfo info = image.info();
    if (info.format == Format::undefined) blit(image, image); // Which says what is wrong with the ref.
    for (std::uint32_t mip = 1; mip < info.mips; ++mip) blit(image.mip(mip - 1), image.mip(mip));
}

} // namespace weft
