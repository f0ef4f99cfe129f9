// The views of an ImageState.
#include "base/fail.hpp"
#include "resources/image_state.hpp"
#include "resources/store.hpp"

namespace weft::detail {
namespace {

constexpr VkImageUsageFlags shader_usages = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
constexpr VkImageAspectFlags both_aspects = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;

/// Why a part cannot have a shape; empty if it can.
std::string_view shape_fault(const ImageInfo& info, const ViewKey& key) {
    const ViewShape shape = key.type.shape;
    const std::uint32_t layers = key.part.layers.count;
    if ((key.usage & VK_IMAGE_USAGE_SAMPLED_BIT) == 0 && key.part.mips.count > 1)
        return "it has several mips: choose one with mip()";
    if ((key.usage & shader_usages) == 0) return info.volume ? "it is 3D" : "";
    if (info.volume != (shape == ViewShape::volume)) return info.volume ? "it is 3D" : "it is not 3D";
    if ((info.samples > 1) != (shape == ViewShape::multisampled))
        return info.samples > 1 ? "it is multisampled" : "it is not multisampled";
    if ((shape == ViewShape::flat || shape == ViewShape::multisampled) && layers > 1)
        return "it has several layers: choose one with layer()";
    if (shape != ViewShape::cube && shape != ViewShape::cube_array) return "";
    const bool is_cubic = info.extent.width == info.extent.height && info.layers % 6 == 0;
    return is_cubic && (shape == ViewShape::cube ? layers == 6 : layers % 6 == 0)
               ? ""
               : "a cube has six square layers";
}

std::string_view format_fault(const ImageInfo& info, const ViewKey& key) {
    const FormatInfo& own = format_info(info.format);
    const FormatInfo& seen = format_info(key.format);
    if (key.format != info.format) {
        if (!info.other_formats) return "it was made without other_formats";
        const bool plain = own.block_width == 1 && seen.block_width == 1;
        const bool twins = own.name.substr(0, 4) == seen.name.substr(0, 4) &&
                           own.block_width == seen.block_width && own.block_height == seen.block_height;
        if (is_depth_stencil(info.format) || is_depth_stencil(key.format) ||
            own.block_bytes != seen.block_bytes || !(plain || twins))
            return "the two formats are not compatible";
    }
    const bool reads_stencil = seen.aspects == both_aspects && key.type.numeric == Numeric::unsigned_integer;
    if ((key.usage & shader_usages) != 0 && key.type.numeric != seen.numeric && !reads_stencil)
        return "the shader's type and the format disagree about floats and integers";
    return "";
}

std::string_view usage_fault(const Context& context, const ImageInfo& info, const ViewKey& key) {
    const ImageInfo as_seen{.format = key.format};
    if ((info.usage & key.usage) == 0) return "it was made without that usage";
    if ((every_image_usage(context, as_seen) & key.usage) == 0)
        return "the device cannot do that with the format";
    if (key.type.shape == ViewShape::cube_array && !context.features().core.imageCubeArray)
        return "the device lacks imageCubeArray";
    return "";
}

VkImageViewType view_type(const ViewKey& key) {
    switch (key.type.shape) {
    case ViewShape::array: return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    case ViewShape::volume: return VK_IMAGE_VIEW_TYPE_3D;
    case ViewShape::cube: return VK_IMAGE_VIEW_TYPE_CUBE;
    case ViewShape::cube_array: return VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    default: return key.part.layers.count > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
}

/// A shader sees depth or stencil, never both.
VkImageAspectFlags view_aspects(const ViewKey& key) {
    const VkImageAspectFlags aspects = format_info(key.format).aspects;
    if (aspects != both_aspects || (key.usage & shader_usages) == 0) return aspects;
    return key.type.numeric == Numeric::real ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_STENCIL_BIT;
}

} // namespace

ViewType natural_view(const ImageInfo& info, Range layers, Format format) {
    const ViewShape shape = info.volume        ? ViewShape::volume
                            : layers.count > 1 ? ViewShape::array
                            : info.samples > 1 ? ViewShape::multisampled
                                               : ViewShape::flat;
    return {shape, format_info(format).numeric};
}

Result<> check_view(const Context& context, std::string_view name, const ImageInfo& info,
                    const ViewKey& key) {
    for (const std::string_view fault :
         {format_fault(info, key), shape_fault(info, key), usage_fault(context, info, key)})
        if (!fault.empty())
            return fail(ErrorCode::incompatible_view, "image '{}' ({}) cannot be {}: {}", name,
                        format_info(key.format).name,
                        (key.usage & shader_usages) != 0 ? "seen as " + glsl_name(key.type) : "a target",
                        fault);
    return {};
}

std::string glsl_name(ViewType type) {
    constexpr std::array prefixes{"", "u", "i"};
    constexpr std::array shapes{"2D", "2DArray", "3D", "Cube", "CubeArray", "2DMS"};
    return std::string(prefixes[std::to_underlying(type.numeric)]) + (type.storage ? "image" : "texture") +
           shapes[std::to_underlying(type.shape)];
}

Result<ImageState::ViewHandle> ImageState::make_view(const ViewKey& key) const {
    WEFT_TRY(check_view(store.context(), name, info, key));
    const VkImageViewUsageCreateInfo usage{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr,
                                           key.usage};
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .pNext = &usage,
                                     .image = handle,
                                     .viewType = view_type(key),
                                     .format = to_vk(key.format),
                                     .subresourceRange = {view_aspects(key), key.part.mips.first,
                                                          key.part.mips.count, key.part.layers.first,
                                                          key.part.layers.count}};
    return ViewHandle::make(store.vk(), "create a view of", name, store.vk().vkCreateImageView, &view);
}

Result<View> ImageState::view(const ViewKey& key) {
    if (const auto* known = first_views_.find(key))
        return View{known->second.handle.get(), known->second.slot};
    const std::scoped_lock lock(mutex_);
    auto found = views_.find(key);
    if (found == views_.end()) {
        OwnedView made;
        WEFT_SET(made.handle, make_view(key));
        if ((key.usage & shader_usages) != 0) {
            WEFT_SET(made.slot, store.heap().add(*this, key.type, made.handle.get()));
            if (SlotChecks* checks = store.slot_checks())
                checks->occupy(slot_key(key.type.storage, made.slot), name, is_texture);
        }
        found = views_.emplace(key, std::move(made)).first;
        first_views_.offer(*found);
    }
    return View{found->second.handle.get(), found->second.slot};
}

void ImageState::for_each_slot(FunctionRef<void(const ViewKey&, std::uint32_t)> visit) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, view] : views_)
        if ((key.usage & shader_usages) != 0) visit(key, view.slot);
}

ImageState::~ImageState() {
    for_each_slot([this](const ViewKey& key, std::uint32_t slot) {
        if (SlotChecks* checks = store.slot_checks()) checks->vacate(slot_key(key.type.storage, slot));
        store.heap().remove(key.type, slot);
    });
}

} // namespace weft::detail
