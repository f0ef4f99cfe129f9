// A frame's names for its resources, or for parts of them. They are small values that mean something only
// in the frame that made them: in any other they are the error `foreign_handle`. They must not outlive
// the Gpu.
#pragma once

#include <weft/image.hpp>

namespace weft {

namespace detail {

class Declaration;

struct Ref {
    Declaration* frame = nullptr;
    Token token{};

    explicit operator bool() const { return frame != nullptr; }
};

[[nodiscard]] Bytes size_of(Ref buffer);
[[nodiscard]] Ref slice(Ref buffer, std::size_t first, std::size_t count, std::size_t stride);

} // namespace detail

/// Some mips and layers of an image. Ranges count from this ref's own first mip and layer.
class ImageRef {
public:
    ImageRef() = default;
    explicit ImageRef(detail::Ref ref) : ref_(ref) {}

    explicit operator bool() const { return static_cast<bool>(ref_); }
    /// Of this part: the extent is that of its first mip.
    [[nodiscard]] ImageInfo info() const;
    [[nodiscard]] Extent extent() const { return info().extent; }

    /// Passes that use parts that do not overlap are independent. A range past the end fails the frame.
    [[nodiscard]] ImageRef mips(Range range) const;
    [[nodiscard]] ImageRef layers(Range range) const;
    [[nodiscard]] ImageRef mip(std::uint32_t index) const { return mips({index, 1}); }
    [[nodiscard]] ImageRef layer(std::uint32_t index) const { return layers({index, 1}); }
    /// The same bits in another colour format of the same size, as shaders and attachments see them.
    [[nodiscard]] ImageRef as(Format format) const;
    /// The sampler is `linear_clamp` unless this says otherwise.
    [[nodiscard]] ImageRef with(Sampler sampler) const {
        return ImageRef({ref_.frame, ref_.token.with_sampler(std::to_underlying(sampler))});
    }

    /// For a root's field. An empty ref leaves the field unset.
    template <Effect E, ImageType T>
    operator Field<E, T>() const {
        return ref_ ? Field<E, T>(ref_.token) : Field<E, T>();
    }
    [[nodiscard]] detail::Ref ref() const { return ref_; }

private:
    detail::Ref ref_;
};

/// Some elements of a buffer.
template <class T>
class BufferRef {
public:
    BufferRef() = default;
    explicit BufferRef(detail::Ref ref) : ref_(ref) {}

    explicit operator bool() const { return static_cast<bool>(ref_); }
    /// In elements.
    [[nodiscard]] std::size_t size() const { return detail::size_of(ref_).count / sizeof(T); }
    /// Passes that use slices that do not overlap are independent.
    [[nodiscard]] BufferRef slice(std::size_t first, std::size_t count) const {
        return BufferRef(detail::slice(ref_, first, count, sizeof(T)));
    }
    /// The same bytes, as elements of another type.
    template <class U>
    [[nodiscard]] BufferRef<U> as() const {
        return BufferRef<U>(ref_);
    }

    /// For a root's field. An empty ref leaves the field unset.
    template <Effect E, ElementFor<T> Element>
    operator Field<E, Element>() const {
        return Field<E, Element>(ref_.token);
    }
    template <Effect E, class Element>
        requires(!ElementFor<Element, T>)
    operator Field<E, Element>() const = delete; // The field has another element. as<U>() reinterprets.
    [[nodiscard]] detail::Ref ref() const { return ref_; }

private:
    detail::Ref ref_;
};

/// A `BufferRef` of any element, or an `ImageRef`.
template <class T>
concept AnyRef = requires(const T& value) {
    { value.ref() } -> std::same_as<detail::Ref>;
};

} // namespace weft
