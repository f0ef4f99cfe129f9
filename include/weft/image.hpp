// Images that outlive a frame. All are shared handles that any thread may copy or drop at any time:
// the memory and the heap slots go once the last copy is gone and the GPU has finished with them.
#pragma once

#include <weft/error.hpp>
#include <weft/fence.hpp>
#include <weft/root.hpp>
#include <weft/sampler.hpp>

namespace weft {

namespace detail {
class ImageState;
} // namespace detail

/// As a count of mips: down to a single texel.
inline constexpr std::uint32_t all_mips = remaining;

/// Square images with a multiple of six layers can be seen as cubes.
struct ImageInfo {
    Format format = Format::undefined;
    Extent extent{};
    std::uint32_t mips = 1;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    bool volume = false;         ///< 3D even if its depth is 1.
    bool other_formats = false;  ///< Allows `ImageRef::as`. Transients infer it.
    VkImageUsageFlags usage = 0; ///< 0 is all that the format supports. Transients infer theirs.

    bool operator==(const ImageInfo&) const = default;
};

/// An image of the application's, with optimal tiling. Weft never destroys it, so it outlives the
/// frames that use it.
struct ExternalImage {
    VkImage image = VK_NULL_HANDLE;
    ImageInfo info{}; ///< As it was created, usage included.
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    bool concurrent = false; ///< Shared by all of Weft's queues. If not, its passes run on graphics.
};

/// Texels of one mip. Their data is packed tightly: row after row, slice after slice, layer after layer.
struct ImageRegion {
    std::uint32_t mip = 0;
    Range layers{};
    Offset offset{};
    std::optional<Extent> extent{}; ///< By default, the rest of the mip.
};

namespace detail {

class ImageHandle {
public:
    ImageHandle() = default;
    explicit ImageHandle(std::shared_ptr<ImageState> state) : state_(std::move(state)) {}

    explicit operator bool() const { return state_ != nullptr; }
    /// With `all_mips` and the usage worked out.
    [[nodiscard]] ImageInfo info() const;
    [[nodiscard]] Extent extent() const { return info().extent; }
    /// Valid while a handle lives. Weft does not see what the application does with it.
    [[nodiscard]] VkImage vk() const;
    [[nodiscard]] const std::shared_ptr<ImageState>& state() const { return state_; }

private:
    std::shared_ptr<ImageState> state_;
};

/// An image with its slot in the heap.
struct SampledImage {
    std::shared_ptr<ImageState> image{};
    std::uint32_t slot = 0;
};

[[nodiscard]] Result<> finish_streaming(const std::shared_ptr<ImageState>& image);

} // namespace detail

/// An image that frames may write. Passes reach it through `Frame::import`.
class Image : public detail::ImageHandle {
public:
    using ImageHandle::ImageHandle;

    /// The layout in which the last submitted frame leaves it.
    [[nodiscard]] VkImageLayout layout() const;

    template <Effect E, class T>
    operator Field<E, T>() const = delete; // Give the field frame.import(image).
};

/// An image that frames only sample, so it needs no import and costs a frame nothing. It converts to a
/// `Read<T>` that stays valid while the texture lives, and may be stored in buffers.
template <ImageType T>
class TextureOf : public detail::ImageHandle {
public:
    TextureOf() = default;
    explicit TextureOf(detail::SampledImage made) : ImageHandle(std::move(made.image)), slot_(made.slot) {}

    /// The sampler is `linear_repeat` unless this says otherwise.
    [[nodiscard]] Read<T> with(Sampler sampler) const {
        return Read<T>({detail::image_field_bits(slot_, std::to_underlying(sampler))});
    }
    operator Read<T>() const { return with(Sampler::linear_repeat); }
    template <Effect E, class Other>
        requires(E != Effect::read || !std::same_as<Other, T>)
    operator Field<E, Other>() const = delete; // A texture suits only WEFT_READ of its own type.

private:
    std::uint32_t slot_ = detail::placeholder_slot(T::view_type);
};

using Texture = TextureOf<glsl::texture2D>;

/// A texture on its way to the GPU, which no frame waits for.
template <ImageType T>
class StreamOf {
public:
    StreamOf(TextureOf<T> texture, Fence arrival)
        : texture_(std::move(texture)), arrival_(std::move(arrival)) {}

    /// Does not block.
    [[nodiscard]] bool ready() const { return arrival_.ready(); }
    /// Blocks until it is ready.
    [[nodiscard]] Result<TextureOf<T>> get() const {
        WEFT_TRY(arrival_.wait());
        WEFT_TRY(detail::finish_streaming(texture_.state()));
        return texture_;
    }

private:
    TextureOf<T> texture_;
    Fence arrival_;
};

using Stream = StreamOf<glsl::texture2D>;

} // namespace weft
