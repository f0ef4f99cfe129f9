// What to dispatch or draw, and into what. These are arguments: build them in the call that takes them.
#pragma once

#include <weft/buffer.hpp>
#include <weft/parameters.hpp>
#include <weft/refs.hpp>

namespace weft {

/// The size of a dispatch, or of a draw with mesh shaders. A size of zero does nothing.
struct Grid {
    Extent size{};
    bool in_threads = false;
};

/// That many workgroups.
constexpr Grid groups(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1) {
    return {{x, y, z}};
}
/// Enough workgroups for that many invocations; the shader skips those beyond.
constexpr Grid threads(Extent size) {
    return {size, true};
}
constexpr Grid threads(std::size_t x, std::uint32_t y = 1, std::uint32_t z = 1) {
    return threads({x < ~0U ? static_cast<std::uint32_t>(x) : ~0U, y, z});
}

/// The types of an index.
template <class T>
concept Index = std::same_as<T, std::uint16_t> || std::same_as<T, std::uint32_t>;

/// An index buffer: an asset, or a buffer of the frame.
struct Indices {
    const detail::BufferState* asset = nullptr;
    detail::Ref ref{};
    std::uint32_t index_bytes = 0;

    Indices() = default;
    template <Index T>
    Indices(const Asset<T>& indices) : asset(indices.state().get()), index_bytes(sizeof(T)) {}
    template <Index T>
    Indices(BufferRef<T> indices) : ref(indices.ref()), index_bytes(sizeof(T)) {}
};

/// With `indices`, `count` and `first` are in indices, and the default count is all that remain.
/// Without, they are in vertices.
struct Draw {
    Indices indices{};
    std::uint32_t count = remaining;
    std::uint32_t instances = 1;
    std::uint32_t first = 0;
    std::int32_t base_vertex = 0;
    std::uint32_t first_instance = 0;
};

/// A draw without indices.
inline Draw vertices(std::uint32_t count, std::uint32_t instances = 1) {
    return {.count = count, .instances = instances};
}

/// One draw for each element of `arguments`, or for as many as the first element of `count` says.
struct IndirectDraw {
    enum class Kind : std::uint8_t { vertices, indexed, mesh_tasks };

    Kind kind = Kind::vertices;
    Indices indices{};
    detail::Ref arguments{};
    detail::Ref count{};
};

/// The type of the arguments says whether vertices, indices or mesh tasks are drawn. `count` is optional.
inline IndirectDraw indirect(BufferRef<DrawArguments> arguments, BufferRef<std::uint32_t> count = {}) {
    return {IndirectDraw::Kind::vertices, {}, arguments.ref(), count.ref()};
}
inline IndirectDraw indirect(const Indices& indices, BufferRef<IndexedDrawArguments> arguments,
                             BufferRef<std::uint32_t> count = {}) {
    return {IndirectDraw::Kind::indexed, indices, arguments.ref(), count.ref()};
}
inline IndirectDraw indirect(BufferRef<GroupArguments> arguments, BufferRef<std::uint32_t> count = {}) {
    return {IndirectDraw::Kind::mesh_tasks, {}, arguments.ref(), count.ref()};
}

/// Linear, whatever the format. Doubles, so that they hold any value of an integer format too.
struct Color {
    double r = 0;
    double g = 0;
    double b = 0;
    double a = 0;
};

/// The part that applies to the image's format is used.
struct ClearValue {
    Color color{};
    float depth = 1;
    std::uint32_t stencil = 0;
};

/// One mip of an image. A plain `ImageRef` is drawn over what earlier passes left in it.
struct Attachment {
    enum class Start : std::uint8_t { keep, clear, discard, read_only };

    ImageRef image{};
    Start start = Start::keep;
    ClearValue value{};
    ImageRef resolve{};

    Attachment() = default;
    Attachment(ImageRef target, Start how = Start::keep, const ClearValue& clear_value = {})
        : image(target), start(how), value(clear_value) {}

    /// Also resolves the samples: colours are averaged; depth, stencil and integers take sample 0.
    [[nodiscard]] Attachment resolve_to(ImageRef target) const {
        Attachment resolved = *this;
        resolved.resolve = target;
        return resolved;
    }
};

/// A depth target is cleared to 1.
inline Attachment clear(ImageRef image, const Color& color = {}) {
    return {image, Attachment::Start::clear, {.color = color}};
}
/// For reversed depth, or a stencil value.
inline Attachment clear_depth(ImageRef image, float depth, std::uint32_t stencil = 0) {
    return {image, Attachment::Start::clear, {.depth = depth, .stencil = stencil}};
}
/// Promises that the pass covers every pixel.
inline Attachment discard(ImageRef image) {
    return {image, Attachment::Start::discard};
}
/// Depth and stencil that are tested but not written, so the pass may also sample them.
inline Attachment read_only(ImageRef image) {
    return {image, Attachment::Start::read_only};
}

/// All have one extent, layer count and sample count. With several layers, shaders choose by `gl_Layer`.
struct Targets {
    List<Attachment> color{};
    Attachment depth{};
    std::uint32_t view_mask = 0; ///< Multiview: draws everything once for each layer whose bit is set.
};

/// In pixels, from the top left.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// Texels of one mip; by default, all of them.
struct Box {
    Offset offset{};
    std::optional<Extent> extent{};
};

} // namespace weft
