#include "resources/placeholders.hpp"

#include "resources/store.hpp"

namespace weft::detail {
namespace {

Result<> add_image(Store& store, Placeholders& placeholders, ImageInfo info, bool storage,
                   List<ViewShape> shapes) {
    const VkImageUsageFlags usage = storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT;
    const Numeric numeric = format_info(info.format).numeric;
    info.usage = usage | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    WEFT_SET(auto made, ImageState::create(store, "placeholder", {info}, {}));
    ImageState& image = *placeholders.images.emplace_back(std::move(made));

    constexpr VkClearValue magenta{.color = {.float32 = {1, 0, 1, 1}}};
    store.uploader().initialise(image, numeric == Numeric::real ? magenta : VkClearValue{});
    for (const ViewShape shape : shapes) {
        if (shape == ViewShape::cube_array && !store.context().features().core.imageCubeArray) continue;
        const ViewType type{shape, numeric, storage};
        const Range layers{0, shape == ViewShape::flat ? 1 : info.layers};
        WEFT_SET(auto view, image.make_view({{{0, 1}, layers}, info.format, type, usage}));
        store.heap().set_placeholder(type, view.get());
        placeholders.views.push_back(std::move(view));
    }
    return {};
}

} // namespace

Result<> add_placeholders(Store& store, Placeholders& placeholders) {
    using enum ViewShape;
    for (const Format format : {Format::rgba8, Format::rgba8u, Format{VK_FORMAT_R8G8B8A8_SINT}})
        for (const bool storage : {false, true}) {
            WEFT_TRY(add_image(store, placeholders, {.format = format, .layers = 6}, storage,
                               {flat, array, cube, cube_array}));
            WEFT_TRY(add_image(store, placeholders, {.format = format, .volume = true}, storage, {volume}));
        }
    return add_image(store, placeholders, {.format = Format::rgba8, .samples = 4}, false, {multisampled});
}

} // namespace weft::detail
