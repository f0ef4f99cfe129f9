// Device: images and textures.
#include "base/fail.hpp"
#include "resources/store.hpp"

#include <weft/device.hpp>

namespace weft {

using namespace detail;

namespace {

/// The whole mips, from the first on, that `size` bytes hold: none, one or all.
Result<std::vector<Texels>> mips_in(std::string_view name, const ImageInfo& info, Bytes size) {
    std::vector<Texels> mips;
    Bytes total;
    for (std::uint32_t mip = 0; mip < info.mips; ++mip) {
        if (total == size && mip <= 1) return mips;
        total += mips.emplace_back(mip, Range{0, info.layers}, Offset{}, mip_extent(info.extent, mip))
                     .size(info.format);
    }
    if (total == size) return mips;
    return fail(ErrorCode::invalid_argument,
                "texture '{}' was given {} bytes; mip 0 has {}, and all mips have {}", name, size.count,
                mips[0].size(info.format).count, total.count);
}

Result<> check_transfer(const Store& store, const ImageState* image, VkImageUsageFlags usage) {
    WEFT_TRY(check_owner(store, image));
    if ((image->info.usage & usage) != usage || image->info.samples > 1)
        return fail(ErrorCode::unsuitable_access, "image '{}' is multisampled or lacks transfer usage",
                    image->name);
    return {};
}

constexpr VkImageUsageFlags both_transfers =
    VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

} // namespace

Result<Image> Device::create_image(std::string_view name, const ImageInfo& info) const {
    return wrap<Image>(create_zeroed_image(*store_, name, info));
}

Result<Image> Device::adopt_image(std::string_view name, const ExternalImage& image) const {
    if (image.image == VK_NULL_HANDLE || image.info.usage == 0)
        return fail(ErrorCode::invalid_argument, "adopting image '{}' needs its handle and its usage", name);
    ExternalImage adopted = image;
    WEFT_SET(adopted.info, normalised(name, image.info));
    return Image(store_->share(std::make_unique<ImageState>(*store_, name, adopted)));
}

Result<SampledImage> Device::make_texture(std::string_view name, ImageInfo info, ViewType type, Data texels,
                                          Fence* arrival) const {
    const Context& context = store_->context();
    info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | both_transfers;
    info.volume = info.volume || type.shape == ViewShape::volume;
    WEFT_SET(const ImageSpec spec, persistent_spec(context, name, info));
    WEFT_SET(const std::vector<Texels> mips, mips_in(name, spec.info, Bytes{texels.size()}));
    const bool generates = !mips.empty() && mips.size() < spec.info.mips;
    if (generates) WEFT_TRY(blit_filter(context, name, spec.info, spec.info, Filter::linear));

    store_->collect(); // For slots that have come free.
    WEFT_SET(auto made, ImageState::create(*store_, name, spec, {}));
    made->is_texture = true;
    if (!mips.empty()) WEFT_TRY(check_transfer(*store_, made.get(), both_transfers));
    WEFT_SET(const View view, made->view({made->whole(), info.format, type, VK_IMAGE_USAGE_SAMPLED_BIT}));
    SampledImage texture{store_->share(std::move(made)), view.slot};
    ImageState& image = *texture.image;

    Uploader& uploader = store_->uploader();
    if (mips.empty()) {
        uploader.initialise(image, VkClearValue{});
    } else if (arrival != nullptr) {
        WEFT_SET(const std::uint64_t value, uploader.stream(image, mips, texels));
        *arrival = store_->fence(stream_queue(image), value);
        image.needs_mips = generates; // A transfer queue cannot blit.
    } else {
        uploader.initialise(image, std::nullopt);
        WEFT_TRY(uploader.write(image, mips, texels));
        if (generates) WEFT_TRY(uploader.generate_mips(image));
    }
    return texture;
}

Result<> Device::upload_texels(ImageState* image, Data texels, const ImageRegion& region) const {
    WEFT_TRY(check_transfer(*store_, image, VK_IMAGE_USAGE_TRANSFER_DST_BIT));
    WEFT_SET(const Texels part, find_texels(image->name, image->info, region));
    if (const Bytes size = part.size(image->info.format); size.count != texels.size())
        return fail(ErrorCode::invalid_argument, "the upload to '{}' has {} bytes, but its region has {}",
                    image->name, texels.size(), size.count);
    return store_->uploader().write(*image, {&part, 1}, texels);
}

Result<> Device::generate_mips(const ImageHandle& image) const {
    WEFT_TRY(check_transfer(*store_, image.state().get(), both_transfers));
    return store_->uploader().generate_mips(*image.state());
}

VkImageLayout Image::layout() const {
    return state() ? state()->layout.load() : VK_IMAGE_LAYOUT_UNDEFINED;
}

namespace detail {

Result<std::shared_ptr<ImageState>> create_zeroed_image(Store& store, std::string_view name,
                                                        const ImageInfo& info) {
    WEFT_SET(const ImageSpec spec, persistent_spec(store.context(), name, info));
    WEFT_SET(auto made, ImageState::create(store, name, spec, {}));
    auto image = store.share(std::move(made));
    store.uploader().initialise(*image, VkClearValue{});
    return image;
}

ImageInfo ImageHandle::info() const {
    return state_ ? state_->info : ImageInfo{};
}

VkImage ImageHandle::vk() const {
    return state_ ? state_->handle : VK_NULL_HANDLE;
}

Result<> finish_streaming(const std::shared_ptr<ImageState>& image) {
    return image->needs_mips.exchange(false) ? image->store.uploader().generate_mips(*image) : Result<>{};
}

} // namespace detail
} // namespace weft
