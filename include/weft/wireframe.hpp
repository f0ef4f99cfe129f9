// Meshes as wireframe, and debug lines. Link weft::wireframe; see docs/text.md.
#pragma once

#include <weft/device.hpp>
#include <weft/frame.hpp>

namespace weft {

inline constexpr glsl::mat4 identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// An asset or a buffer of the frame, of any element. It starts at a multiple of four bytes.
struct WireBuffer {
    Read<std::uint32_t> words{};
    std::size_t count = 0;
    std::uint32_t element_bytes = 0; ///< 0 if there is no buffer.

    WireBuffer() = default;
    template <class T>
    WireBuffer(const Asset<T>& asset)
        : words(asset.template as<std::uint32_t>()), count(asset.size()), element_bytes(sizeof(T)) {}
    template <class T>
    WireBuffer(BufferRef<T> buffer)
        : words(buffer.template as<std::uint32_t>()), count(buffer.size()), element_bytes(sizeof(T)) {}
};

/// A list of triangles. Those with an index outside `positions` are left out.
struct WireMesh {
    WireBuffer positions{};   ///< Three floats for each vertex.
    std::uint32_t offset = 0; ///< In bytes, to the first position.
    std::uint32_t stride = 0; ///< In bytes; by default, the size of the buffer's element.
    WireBuffer indices{};     ///< Of 16 or 32 bits. Without any, vertices are taken in order.
    Range range{};            ///< Of the indices, or else of the vertices.
    std::int32_t base_vertex = 0;
    glsl::mat4 transform = identity_matrix; ///< To the world, or to the space of an instance.
    WireBuffer instances{};                 ///< Optional: one copy is drawn for each matrix.
    Color color{1, 1, 1, 1};
};

/// Lines in world space, collected on the CPU. They stay until `clear`.
class DebugLines {
public:
    struct Line {
        glsl::vec3 from;
        glsl::vec3 to;
        glsl::vec4 color;
    };

    void line(const glsl::vec3& from, const glsl::vec3& to, const Color& color);
    /// The transform may be a projection: the inverse of a camera's turns a box into its frustum.
    void box(const glsl::vec3& low, const glsl::vec3& high, const Color& color,
             const glsl::mat4& transform = identity_matrix);
    void clear() { lines_.clear(); }
    [[nodiscard]] std::span<const Line> lines() const { return lines_; }

private:
    std::vector<Line> lines_;
};

struct WireView {
    Attachment target{};         ///< A UNORM format is taken to hold sRGB values.
    ImageRef depth{};            ///< Optional: hides lines, and is not written.
    bool reversed_depth = false; ///< Whether 1 is near.
    glsl::mat4 world_to_clip = identity_matrix;
    float line_width = 1; ///< In pixels. Any other needs the feature `wideLines`.
};

/// A shared handle that any thread may use.
class Wireframe {
public:
    [[nodiscard]] static Result<Wireframe> create(const Device& device);

    /// Adds one pass. A mistake in the arguments fails the frame.
    RasterPass draw(Frame& frame, const WireView& view, List<WireMesh> meshes,
                    const DebugLines& lines = {}) const;

private:
    struct Pipelines;
    explicit Wireframe(std::shared_ptr<const Pipelines> pipelines) : pipelines_(std::move(pipelines)) {}

    std::shared_ptr<const Pipelines> pipelines_;
};

} // namespace weft
