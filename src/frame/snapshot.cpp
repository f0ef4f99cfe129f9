// Looking into a frame that other code declared.
#include "frame/declaration.hpp"

namespace weft {

using namespace detail;

namespace {

/// The index of the first match after `skip` others, or the size of `items`.
std::size_t find_skipping(const auto& items, std::size_t skip, const auto& matches) {
    const auto found =
        std::ranges::find_if(items, [&](const auto& item) { return matches(item) && skip-- == 0; });
    return static_cast<std::size_t>(found - items.begin());
}

/// Whether `part`, of one mip and layer, can be copied once the first `passes` passes have run.
bool is_copyable(const Declaration& frame, const Part& part, std::size_t passes) {
    const ResourceShape& resource = frame.resources[part.resource];
    if (resource.imported && (resource.usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) == 0) return false;
    if (resource.imported && !resource.starts_empty) return true;

    const auto holds = [](Range range, Range one) {
        return range.first <= one.first && one.first < range.end();
    };
    const auto writes_part = [&](const UseShape& use) {
        const Part& used = frame.parts[use.part];
        return plan::writes(use.effect) && used.resource == part.resource &&
               holds(used.subresources.mips, part.subresources.mips) &&
               holds(used.subresources.layers, part.subresources.layers);
    };
    return std::ranges::any_of(std::span(frame.passes).first(passes), [&](const PassRecord* pass) {
        return std::ranges::any_of(pass->uses, writes_part);
    });
}

} // namespace

ImageRef Frame::find_image(std::string_view name, std::size_t skip) {
    Declaration& frame = *declaration_;
    const std::size_t index = find_skipping(frame.resources, skip, [&](const ResourceShape& shape) {
        return shape.is_image() && frame.text(shape.name) == name;
    });
    if (index == frame.resources.size()) return {};
    // A resource's first part is all of it.
    const auto whole = std::ranges::find(frame.parts, static_cast<ResourceId>(index), &Part::resource);
    return ImageRef(
        {&frame, Token::make(frame.stamp(), static_cast<std::uint32_t>(whole - frame.parts.begin()))});
}

ImageRef Frame::snapshot(std::string_view name, ImageRef image, std::string_view after, std::size_t skip) {
    Declaration& frame = *declaration_;
    const Part* part = frame.find_part(image.ref().token);
    const ImageInfo info = image.info();
    if (part == nullptr || info.mips > 1 || info.layers > 1) {
        fail(weft::fail(ErrorCode::invalid_argument,
                        "snapshot '{}' needs one mip and layer of an image of this frame", name)
                 .error());
        return ImageRef(frame.broken_ref());
    }

    const auto is_named = [&](const PassRecord* pass) { return frame.text(pass->shape.name) == after; };
    const std::size_t place =
        after.empty() ? frame.passes.size() : find_skipping(frame.passes, skip, is_named) + 1;
    if (place > frame.passes.size() || !is_copyable(frame, *part, place)) return {};

    const ImageRef kept = this->image(name, info);
    copy(image, kept);
    std::rotate(frame.passes.begin() + static_cast<std::ptrdiff_t>(place), frame.passes.end() - 1,
                frame.passes.end());
    return kept;
}

} // namespace weft
