#include "resources/image_state.hpp"

#include "base/fail.hpp"
#include "resources/store.hpp"

namespace weft::detail {
namespace {

struct UsageRule {
    VkImageUsageFlags usage;
    VkFormatFeatureFlags2 feature;
    std::string_view words;
};

constexpr std::array usage_rules{
    UsageRule{VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_BIT, "sampled"},
    UsageRule{VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_2_STORAGE_IMAGE_BIT, "a storage image"},
    UsageRule{VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BIT,
              "a colour target"},
    UsageRule{VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_FORMAT_FEATURE_2_DEPTH_STENCIL_ATTACHMENT_BIT,
              "a depth target"},
    UsageRule{VK_IMAGE_USAGE_TRANSFER_SRC_BIT, VK_FORMAT_FEATURE_2_TRANSFER_SRC_BIT, "copied from"},
    UsageRule{VK_IMAGE_USAGE_TRANSFER_DST_BIT, VK_FORMAT_FEATURE_2_TRANSFER_DST_BIT, "copied to"},
};

VkImageCreateInfo create_info(const Context& context, const ImageSpec& spec) {
    const ImageInfo& image = spec.info;
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = image.volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                           .format = to_vk(image.format),
                           .extent = {image.extent.width, image.extent.height, image.extent.depth},
                           .mipLevels = image.mips,
                           .arrayLayers = image.layers,
                           .samples = static_cast<VkSampleCountFlagBits>(image.samples),
                           .usage = image.usage};
    if (image.layers % 6 == 0 && image.extent.width == image.extent.height && image.samples == 1)
        info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (image.other_formats)
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
    set_sharing(info, context, spec.concurrent);
    return info;
}

Result<> check_support(const Context& context, std::string_view name, const ImageInfo& image,
                       const VkImageCreateInfo& info) {
    const std::string_view format = format_info(image.format).name;
    for (const UsageRule& rule : usage_rules)
        if ((image.usage & rule.usage) != 0 && (context.format_features(image.format) & rule.feature) == 0 &&
            !image.other_formats)
            return fail(ErrorCode::unsupported_format, "image '{}': on this device {} cannot be {}", name,
                        format, rule.words);

    VkImageFormatProperties most{};
    const VkResult result = info.usage == 0 ? VK_ERROR_FORMAT_NOT_SUPPORTED
                                            : context.vk.vkGetPhysicalDeviceImageFormatProperties(
                                                  context.handles().physical_device, info.format,
                                                  info.imageType, info.tiling, info.usage, info.flags, &most);
    if (result == VK_ERROR_FORMAT_NOT_SUPPORTED)
        return fail(ErrorCode::unsupported_format, "image '{}': this device has no such image of {}", name,
                    format);
    WEFT_TRY(check(result, "ask about image", name));

    const VkExtent3D& limit = most.maxExtent;
    if (info.extent.width > limit.width || info.extent.height > limit.height ||
        info.extent.depth > limit.depth || info.arrayLayers > most.maxArrayLayers ||
        info.mipLevels > most.maxMipLevels)
        return fail(ErrorCode::limit_exceeded,
                    "image '{}' is {}x{}x{} with {} layers; the device's limit is {}x{}x{} with {}", name,
                    info.extent.width, info.extent.height, info.extent.depth, info.arrayLayers, limit.width,
                    limit.height, limit.depth, most.maxArrayLayers);
    if ((most.sampleCounts & image.samples) == 0)
        return fail(ErrorCode::unsupported_format, "image '{}': this device has no {} with {} samples", name,
                    format, image.samples);
    return {};
}

} // namespace

Result<ImageInfo> normalised(std::string_view name, ImageInfo info) {
    const Extent extent = info.extent;
    if (format_info(info.format).block_bytes == 0)
        return fail(ErrorCode::unsupported_format, "image '{}' has format {}, which is none of Vulkan 1.0's",
                    name, std::to_underlying(info.format));
    if (extent.width == 0 || extent.height == 0 || extent.depth == 0 || info.mips == 0 || info.layers == 0)
        return fail(ErrorCode::zero_size, "image '{}' is {}x{}x{} with {} mips and {} layers", name,
                    extent.width, extent.height, extent.depth, info.mips, info.layers);
    if (info.mips == all_mips) info.mips = full_mip_count(extent);
    info.volume = info.volume || extent.depth > 1;

    const auto refuse = [&](std::string_view why) {
        return fail(ErrorCode::invalid_argument, "image '{}' {}", name, why);
    };
    if (info.mips > full_mip_count(extent)) return refuse("has more mips than its extent allows");
    if (info.volume && info.layers > 1) return refuse("is 3D, so it cannot have layers");
    if (!std::has_single_bit(info.samples) || info.samples > 64)
        return refuse("needs 1, 2, 4, 8, 16, 32 or 64 samples");
    if (info.samples > 1 && (info.volume || info.mips > 1))
        return refuse("is multisampled, so it must be 2D with one mip");
    return info;
}

std::optional<Range> normalised(Range range, std::uint32_t available) {
    if (range.first >= available) return std::nullopt;
    if (range.count == remaining) range.count = available - range.first;
    if (range.count == 0 || range.count > available - range.first) return std::nullopt;
    return range;
}

VkImageUsageFlags every_image_usage(const Context& context, const ImageInfo& info) {
    VkImageUsageFlags usage = 0;
    for (const UsageRule& rule : usage_rules)
        if ((context.format_features(info.format) & rule.feature) != 0) usage |= rule.usage;
    if (info.other_formats && format_info(info.format).srgb) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    // Devices support these combinations unevenly, so they must be asked for.
    if (info.samples > 1 || is_depth_stencil(info.format)) usage &= ~VK_IMAGE_USAGE_STORAGE_BIT;
    if (info.volume)
        usage &= ~(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    return usage;
}

Result<ImageSpec> persistent_spec(const Context& context, std::string_view name, const ImageInfo& info) {
    ImageSpec spec;
    WEFT_SET(spec.info, normalised(name, info));
    // Starting as zeros takes a clear.
    spec.info.usage = info.usage == 0 ? every_image_usage(context, spec.info)
                                      : info.usage | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return spec;
}

Result<MemoryRequirements> requirements_of(const Context& context, std::string_view name,
                                           const ImageSpec& spec) {
    const VkImageCreateInfo info = create_info(context, spec);
    WEFT_TRY(check_support(context, name, spec.info, info));
    return query_requirements(context.vk, info);
}

Result<std::unique_ptr<ImageState>> ImageState::create(Store& store, std::string_view name,
                                                       const ImageSpec& spec, const Home& home) {
    const Context& context = store.context();
    WEFT_SET(const MemoryRequirements needs, store.requirements(name, spec));
    const VkImageCreateInfo info = create_info(context, spec);
    WEFT_SET(Handle handle, Handle::make(context.vk, "create image", name, context.vk.vkCreateImage, &info));
    context.set_name(VK_OBJECT_TYPE_IMAGE, handle.get(), name);

    auto image = std::make_unique<ImageState>(
        store, name, ExternalImage{handle.get(), spec.info, VK_IMAGE_LAYOUT_UNDEFINED, spec.concurrent});
    image->owned_ = std::move(handle);
    WEFT_TRY(image->settle({.image = image->handle}, needs, home));
    return image;
}

ImageState::ImageState(Store& owner, std::string_view image_name, const ExternalImage& image)
    : ResourceState(owner, image_name), handle(image.image), info(image.info), layout(image.layout) {
    concurrent = image.concurrent;
}

} // namespace weft::detail
