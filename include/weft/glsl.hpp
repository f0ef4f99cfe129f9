// GLSL's type names for C++, laid out as GLSL's scalar layout has them. They hold values and do no maths:
// glm's types, or any with the same `value_type` and size, convert to them.
#pragma once

#include <weft/format.hpp>

#include <bit>
#include <concepts>
#include <cstdint>

namespace weft {

/// How a shader sees an image.
enum class ViewShape : std::uint8_t { flat, array, volume, cube, cube_array, multisampled };

/// What a field asks of an image.
struct ViewType {
    ViewShape shape = ViewShape::flat;
    Numeric numeric = Numeric::real;
    bool storage = false;

    constexpr bool operator==(const ViewType&) const = default;
};

/// Stands for one of GLSL's image types, as the `T` of a field.
template <ViewShape Shape, Numeric Number = Numeric::real, bool Storage = false>
struct ImageTag {
    static constexpr ViewType view_type{Shape, Number, Storage};
};

template <class T>
concept ImageType = requires { T::view_type; };

/// A vector or a matrix, made from exactly `Count` numbers. By default it is zero.
template <class T, std::size_t Count>
struct Numbers {
    using value_type = T;
    T values[Count]{};

    constexpr Numbers() = default;

    template <std::convertible_to<T>... Each>
        requires(sizeof...(Each) == Count)
    constexpr Numbers(Each... each) : values{static_cast<T>(each)...} {}

    template <class Other>
        requires std::same_as<typename Other::value_type, T> && std::is_trivially_copyable_v<Other> &&
                 (sizeof(Other) == sizeof(values))
    constexpr Numbers(const Other& other) : Numbers(std::bit_cast<Numbers>(other)) {}

    constexpr T& operator[](std::size_t index) { return values[index]; }
    constexpr const T& operator[](std::size_t index) const { return values[index]; }
    constexpr bool operator==(const Numbers&) const = default;
};

namespace detail {
template <class T>
inline constexpr bool is_numbers = false;
template <class T, std::size_t Count>
inline constexpr bool is_numbers<Numbers<T, Count>> = true;
} // namespace detail

/// A buffer of `T` suits a field of `Element`: they are one type, or such as `glm::mat4` and `mat4`.
template <class Element, class T>
concept ElementFor =
    std::same_as<Element, T> ||
    (detail::is_numbers<Element> && sizeof(Element) == sizeof(T) && std::convertible_to<T, Element>);

namespace glsl {

using uint = std::uint32_t;
using vec2 = Numbers<float, 2>;
using vec3 = Numbers<float, 3>;
using vec4 = Numbers<float, 4>;
using ivec2 = Numbers<std::int32_t, 2>;
using ivec3 = Numbers<std::int32_t, 3>;
using ivec4 = Numbers<std::int32_t, 4>;
using uvec2 = Numbers<uint, 2>;
using uvec3 = Numbers<uint, 3>;
using uvec4 = Numbers<uint, 4>;
using mat3 = Numbers<float, 9>;  ///< Column after column.
using mat4 = Numbers<float, 16>; ///< Column after column.

using texture2D = ImageTag<ViewShape::flat>;
using texture2DArray = ImageTag<ViewShape::array>;
using texture3D = ImageTag<ViewShape::volume>;
using textureCube = ImageTag<ViewShape::cube>;
using textureCubeArray = ImageTag<ViewShape::cube_array>;
using texture2DMS = ImageTag<ViewShape::multisampled>;
using utexture2D = ImageTag<ViewShape::flat, Numeric::unsigned_integer>;
using utexture2DArray = ImageTag<ViewShape::array, Numeric::unsigned_integer>;
using utexture3D = ImageTag<ViewShape::volume, Numeric::unsigned_integer>;
using itexture2D = ImageTag<ViewShape::flat, Numeric::signed_integer>;
using itexture2DArray = ImageTag<ViewShape::array, Numeric::signed_integer>;
using itexture3D = ImageTag<ViewShape::volume, Numeric::signed_integer>;

using image2D = ImageTag<ViewShape::flat, Numeric::real, true>;
using image2DArray = ImageTag<ViewShape::array, Numeric::real, true>;
using image3D = ImageTag<ViewShape::volume, Numeric::real, true>;
using uimage2D = ImageTag<ViewShape::flat, Numeric::unsigned_integer, true>;
using uimage2DArray = ImageTag<ViewShape::array, Numeric::unsigned_integer, true>;
using uimage3D = ImageTag<ViewShape::volume, Numeric::unsigned_integer, true>;
using iimage2D = ImageTag<ViewShape::flat, Numeric::signed_integer, true>;
using iimage2DArray = ImageTag<ViewShape::array, Numeric::signed_integer, true>;
using iimage3D = ImageTag<ViewShape::volume, Numeric::signed_integer, true>;

struct accelerationStructure {};

/// `VkDrawIndirectCommand`.
struct DrawArguments {
    uint count = 0;
    uint instances = 1;
    uint first = 0;
    uint first_instance = 0;
};

/// `VkDrawIndexedIndirectCommand`.
struct IndexedDrawArguments {
    uint count = 0;
    uint instances = 1;
    uint first = 0;
    std::int32_t base_vertex = 0;
    uint first_instance = 0;
};

/// `VkDispatchIndirectCommand`, and `VkDrawMeshTasksIndirectCommandEXT`.
struct GroupArguments {
    uint x = 1;
    uint y = 1;
    uint z = 1;
};

} // namespace glsl

using glsl::DrawArguments;
using glsl::GroupArguments;
using glsl::IndexedDrawArguments;

} // namespace weft
