// Declaring transients.
#include "frame/declaration.hpp"

namespace weft {

using namespace detail;

ImageRef Frame::image(std::string_view name, const ImageInfo& info) {
    Declaration& frame = *declaration_;
    std::optional<ImageInfo> checked = frame.accept(normalised(name, info));
    if (!checked) return ImageRef(frame.broken_ref());
    // Both are inferred, so the description of another image can be passed on as it is.
    checked->usage = 0;
    checked->other_formats = false;
    return ImageRef(frame.add_resource(name, ResourceShape::of(*checked)));
}

Ref Frame::add_buffer(std::string_view name, std::size_t count, std::size_t stride) {
    Declaration& frame = *declaration_;
    const std::optional<Bytes> size = frame.accept(buffer_size(frame.store().context(), name, count, stride));
    return size ? frame.add_resource(name, {.size = *size}) : frame.broken_ref();
}

} // namespace weft
