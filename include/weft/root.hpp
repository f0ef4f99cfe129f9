// The typed fields of a root struct. A field's type says how the pass uses what is assigned to it.
// Headers shared with GLSL spell them WEFT_READ(T) and so on; see <weft/shared.h>.
#pragma once

#include <weft/frame_description.hpp>
#include <weft/glsl.hpp>

namespace weft {

using plan::Access;
using plan::Effect;
using plan::PassKind;

namespace detail {

/// What a field holds until the frame is submitted and its resources have places: which part of which
/// frame it names. The top byte is one that no device address or heap index has.
struct Token {
    static constexpr std::uint64_t marker = 0xA7;
    static constexpr std::uint32_t max_parts = 1U << 24;
    static constexpr std::uint32_t stamp_mask = (1U << 20) - 1;
    static constexpr std::uint32_t max_samplers = 1U << 12;

    std::uint64_t bits = 0;

    static constexpr Token make(std::uint64_t stamp, std::uint32_t part) {
        return {marker << 56 | stamp << 24 | part};
    }
    [[nodiscard]] constexpr bool names_part() const { return bits >> 56 == marker; }
    [[nodiscard]] constexpr std::uint32_t part() const { return bits & (max_parts - 1); }
    [[nodiscard]] constexpr std::uint32_t stamp() const { return (bits >> 24) & stamp_mask; }
    [[nodiscard]] constexpr std::uint32_t sampler() const { return (bits >> 44) & (max_samplers - 1); }
    [[nodiscard]] constexpr Token with_sampler(std::uint64_t index) const {
        return {(bits & ~(std::uint64_t{max_samplers - 1} << 44)) | index << 44};
    }
};

/// The first slots of the heap hold a placeholder for each type of view. `has_image` in GLSL counts on it.
inline constexpr std::uint32_t placeholder_count = 18;
constexpr std::uint32_t placeholder_slot(ViewType type) {
    return static_cast<std::uint32_t>(type.shape) * 3 + static_cast<std::uint32_t>(type.numeric);
}

constexpr std::uint64_t image_field_bits(std::uint32_t slot, std::uint64_t sampler) {
    return sampler << 32 | slot;
}

} // namespace detail

/// Eight bytes: to the shader, a device address or a heap slot with a sampler. Assign it a `BufferRef`
/// or `ImageRef` of the frame or, if it only reads, an `Asset` or `Texture`. Left unset, a buffer field
/// is null and an image field names a placeholder.
template <Effect E, class T>
class Field {
public:
    constexpr Field() = default;
    constexpr explicit Field(detail::Token token) : bits_(token.bits) {}

private:
    [[maybe_unused]] std::uint64_t bits_ = 0;
};

template <Effect E, class T>
    requires ImageType<T> || std::same_as<T, glsl::accelerationStructure>
class Field<E, T> {
public:
    constexpr Field() {
        if constexpr (ImageType<T>) {
            static_assert(E == Effect::read || T::view_type.storage, "only image types can be written");
            words_[0] = detail::placeholder_slot(T::view_type);
        }
    }
    constexpr explicit Field(detail::Token token)
        : words_{static_cast<std::uint32_t>(token.bits), static_cast<std::uint32_t>(token.bits >> 32)} {}

private:
    std::uint32_t words_[2]{}; // Two words in GLSL too, so aligned to four bytes.
};

/// Only reads it.
template <class T>
using Read = Field<Effect::read, T>;
/// Writes some or all of it; what earlier passes wrote survives.
template <class T>
using Write = Field<Effect::write, T>;
/// Writes all of it, so earlier writers may be culled.
template <class T>
using Overwrite = Field<Effect::overwrite, T>;
/// Reads and writes it.
template <class T>
using Update = Field<Effect::update, T>;

/// The root of a shader that takes none.
struct NoRoot {};

} // namespace weft
