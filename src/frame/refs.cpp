// Asking about refs, and narrowing them.
#include "frame/declaration.hpp"

namespace weft {

using namespace detail;

namespace {

const Part* part_of(Ref ref) {
    return ref ? ref.frame->find_part(ref.token) : nullptr;
}

/// A ref that names nothing stays as it is, and the pass that is given it reports that.
ImageRef narrowed(Ref ref, Range Subresources::* dimension, Range range, std::string_view noun) {
    const Part* whole = part_of(ref);
    if (whole == nullptr) return ImageRef(ref);
    Part part = *whole;
    Range& available = part.subresources.*dimension;
    const std::optional<Range> within = normalised(range, available.count);
    if (!within) {
        ref.frame->fail(
            fail(ErrorCode::out_of_range, "{} of '{}' from {} on were asked for, but the ref has {}",
                 range.count == remaining ? std::string(noun) : std::format("{} {}", range.count, noun),
                 ref.frame->name_of(part), range.first, available.count)
                .error());
        return ImageRef(ref.frame->broken_ref());
    }
    available = {available.first + within->first, within->count};
    return ImageRef(ref.frame->add_part(part)).with(static_cast<Sampler>(ref.token.sampler()));
}

/// The part of some data's fields that lie in `range`, which counts from the start of its buffer.
plan::Slice fields_within(const Declaration& frame, const Data& data, ByteRange range) {
    if (data.fields.count == 0) return {};
    const auto all = data.fields.of(frame.nested_fields);
    const auto index_at = [&](Bytes offset) {
        const auto found =
            std::ranges::lower_bound(all, data.buffer->mapped() + offset.count, {}, &NestedField::value);
        return static_cast<std::uint32_t>(found - all.begin());
    };
    return {data.fields.first + index_at(range.offset), index_at(range.end()) - index_at(range.offset)};
}

} // namespace

ImageInfo ImageRef::info() const {
    const Part* part = part_of(ref_);
    if (part == nullptr) return {};
    ImageInfo info = ref_.frame->resources[part->resource].image_info();
    info.format = part->format;
    info.extent = mip_extent(info.extent, part->subresources.mips.first);
    info.mips = part->subresources.mips.count;
    info.layers = part->subresources.layers.count;
    return info;
}

ImageRef ImageRef::mips(Range range) const {
    return narrowed(ref_, &Subresources::mips, range, "mips");
}

ImageRef ImageRef::layers(Range range) const {
    return narrowed(ref_, &Subresources::layers, range, "layers");
}

ImageRef ImageRef::as(Format format) const {
    const Part* whole = part_of(ref_);
    if (whole == nullptr) return *this;
    Part part = *whole;
    part.format = format;
    return ImageRef(ref_.frame->add_part(part)).with(static_cast<Sampler>(ref_.token.sampler()));
}

namespace detail {

Bytes size_of(Ref buffer) {
    if (const Part* part = part_of(buffer)) return part->bytes.size;
    const Data* data = buffer ? buffer.frame->find_data(buffer.token) : nullptr;
    return data ? data->range.size : Bytes{};
}

Ref slice(Ref buffer, std::size_t first, std::size_t count, std::size_t stride) {
    if (!buffer || !buffer.frame->is_current(buffer.token)) return buffer;
    Declaration& frame = *buffer.frame;
    const Part* part = frame.find_part(buffer.token);
    const Data* data = frame.find_data(buffer.token);
    if (part == nullptr && data == nullptr) return buffer;

    const ByteRange whole = part ? part->bytes : data->range;
    const std::size_t available = whole.size.count / stride;
    if (first > available || count > available - first || (count == 0 && part != nullptr)) {
        frame.fail(fail(count == 0 ? ErrorCode::zero_size : ErrorCode::out_of_range,
                        "{} elements of '{}' from {} on were asked for, and the ref has {}", count,
                        part ? frame.name_of(*part) : data->buffer->name, first, available)
                       .error());
        return frame.broken_ref();
    }
    const ByteRange range{whole.offset + Bytes{first * stride}, Bytes{count * stride}};
    if (data != nullptr) return frame.add_data({data->buffer, range, fields_within(frame, *data, range)});
    return frame.add_part({.resource = part->resource, .bytes = range});
}

} // namespace detail
} // namespace weft
