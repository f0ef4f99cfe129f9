// Sizes, extents, ranges and typed indices.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <string>

namespace weft {

/// A size or an offset in memory.
struct Bytes {
    std::uint64_t count = 0;

    constexpr auto operator<=>(const Bytes&) const = default;
    constexpr Bytes& operator+=(Bytes other) { return *this = *this + other; }
    constexpr Bytes& operator-=(Bytes other) { return *this = *this - other; }
    friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
    friend constexpr Bytes operator-(Bytes a, Bytes b) { return {a.count - b.count}; }
    friend constexpr Bytes operator*(Bytes a, std::uint64_t times) { return {a.count * times}; }
    friend constexpr Bytes operator/(Bytes a, std::uint64_t parts) { return {a.count / parts}; }
};

inline namespace literals {
// NOLINTBEGIN(readability-identifier-naming): the units' own spelling.
constexpr Bytes operator""_KiB(unsigned long long count) {
    return {count << 10};
}
constexpr Bytes operator""_MiB(unsigned long long count) {
    return {count << 20};
}
constexpr Bytes operator""_GiB(unsigned long long count) {
    return {count << 30};
}
// NOLINTEND(readability-identifier-naming)
} // namespace literals

/// `alignment` is a power of two.
constexpr Bytes align_up(Bytes bytes, Bytes alignment) {
    return {(bytes.count + alignment.count - 1) & ~(alignment.count - 1)};
}

/// For people: "111.6 MiB".
[[nodiscard]] std::string to_string(Bytes bytes);

/// The bytes [offset, offset + size).
struct ByteRange {
    Bytes offset{};
    Bytes size{};

    [[nodiscard]] constexpr Bytes end() const { return offset + size; }
    constexpr bool operator==(const ByteRange&) const = default;
};

/// As a count: everything from the first on.
inline constexpr std::uint32_t remaining = ~0U;

/// The mips or layers [first, first + count).
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = remaining;

    [[nodiscard]] constexpr std::uint32_t end() const { return first + count; }
    constexpr bool operator==(const Range&) const = default;
};

/// In texels.
struct Extent {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t depth = 1;

    constexpr bool operator==(const Extent&) const = default;
};

/// In texels, from the top left.
struct Offset {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    constexpr bool operator==(const Offset&) const = default;
};

constexpr Extent mip_extent(Extent extent, std::uint32_t mip) {
    const auto shrink = [mip](std::uint32_t size) { return mip < 32 && size >> mip != 0 ? size >> mip : 1; };
    return {shrink(extent.width), shrink(extent.height), shrink(extent.depth)};
}

/// The number of mips down to a single texel.
constexpr std::uint32_t full_mip_count(Extent extent) {
    return static_cast<std::uint32_t>(std::bit_width(extent.width | extent.height | extent.depth));
}

/// Where a pass runs. A device that lacks the queue runs the pass on `graphics`.
enum class Queue : std::uint8_t { graphics, compute, transfer };
inline constexpr std::size_t queue_count = 3;

} // namespace weft
