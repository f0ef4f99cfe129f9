// The layout of a C++ struct as a flat list, to find its fields and to compare it with a shader's.
#pragma once

#include <weft/detail/members.hpp>
#include <weft/root.hpp>

#include <vector>

namespace weft::detail {

struct Layout;
using LayoutOf = const Layout& (*)();

struct Leaf {
    enum class Kind : std::uint8_t {
        real,
        signed_integer,
        unsigned_integer,
        opaque,
        buffer,
        image,
        structure
    };

    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    Kind kind = Kind::opaque;
    Effect effect = Effect::read;
    ViewType view{};
    LayoutOf element = nullptr; ///< Of a buffer.
};

struct Layout {
    std::uint32_t size = 0;
    std::vector<Leaf> leaves{}; ///< By offset.
    std::vector<Leaf> fields{}; ///< The leaves that name resources.
};

template <class T>
const Layout& layout_of();

class LayoutBuilder {
public:
    template <class T>
    static Layout build() {
        static_assert(std::is_trivially_copyable_v<T>, "data for shaders must be trivially copyable");
        const T object{};
        LayoutBuilder builder(&object, std::is_empty_v<T> ? 0 : sizeof(T));
        builder.add(object);
        return std::move(builder.layout_);
    }

private:
    LayoutBuilder(const void* base, std::uint32_t size) : base_(base), layout_{size} {}

    template <Effect E, class T>
    void add(const Field<E, T>& field) {
        Leaf leaf{.size = sizeof field, .kind = Leaf::Kind::structure, .effect = E};
        if constexpr (ImageType<T>) {
            leaf.kind = Leaf::Kind::image;
            leaf.view = T::view_type;
        } else if constexpr (!std::is_same_v<T, glsl::accelerationStructure>) {
            leaf.kind = Leaf::Kind::buffer;
            leaf.element = layout_of<T>;
        }
        add_leaves(&field, leaf, 1);
    }

    template <class T>
    void add(const T& value) {
        static_assert(!std::is_same_v<T, bool>, "a bool has another size in GLSL: use uint");
        static_assert(!std::is_pointer_v<T>, "a shader cannot follow a C++ pointer: use WEFT_READ(T)");
        if constexpr (std::is_array_v<T>) {
            for (const auto& element : value) add(element);
        } else if constexpr (std::is_aggregate_v<T> && !std::is_union_v<T>) {
            visit_members(value, [&](const auto&... members) { (add(members), ...); });
        } else if constexpr (requires { typename T::value_type; }) {
            using Scalar = T::value_type;
            add_leaves(&value, scalar<Scalar>(), sizeof(T) / sizeof(Scalar));
        } else {
            add_leaves(&value, scalar<T>(), 1);
        }
    }

    template <class T>
    static Leaf scalar() {
        return {.size = sizeof(T),
                .kind = std::is_floating_point_v<T> ? Leaf::Kind::real
                        : std::is_signed_v<T>       ? Leaf::Kind::signed_integer
                        : std::is_unsigned_v<T>     ? Leaf::Kind::unsigned_integer
                                                    : Leaf::Kind::opaque};
    }

    void add_leaves(const void* first, Leaf leaf, std::size_t count);

    const void* base_;
    Layout layout_;
};

template <class T>
const Layout& layout_of() {
    static const Layout layout = LayoutBuilder::build<T>();
    return layout;
}

} // namespace weft::detail
