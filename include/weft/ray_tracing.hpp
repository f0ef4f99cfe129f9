// Acceleration structures and ray-tracing pipelines, where the device has them. Elsewhere these fail with
// `missing_feature`. Builds and traces are passes like any other, and their scratch memory is transient.
#pragma once

#include <weft/device.hpp>
#include <weft/frame.hpp>

namespace weft {

namespace detail {
struct StructureState;
} // namespace detail

/// A shared handle to an acceleration structure. It is empty until a frame builds it, and grows as needed.
/// One built from instances keeps their geometry alive. Use it on the thread that declares frames.
class Structure {
public:
    Structure();

    /// For instances that the GPU writes. It can change whenever the structure is built.
    [[nodiscard]] VkDeviceAddress address() const;
    [[nodiscard]] const std::shared_ptr<detail::StructureState>& state() const { return state_; }

private:
    std::shared_ptr<detail::StructureState> state_;
};

/// For a `WEFT_READ(accelerationStructure)` field. A pass that reads it is also ordered against every build
/// of geometry in the frame.
class StructureRef {
public:
    explicit StructureRef(detail::Ref ref) : ref_(ref) {}

    operator Read<glsl::accelerationStructure>() const {
        return Read<glsl::accelerationStructure>(ref_.token);
    }
    [[nodiscard]] detail::Ref ref() const { return ref_; }

private:
    detail::Ref ref_;
};

/// Triangles, or boxes for an intersection shader.
struct Geometry {
    VkGeometryTypeKHR type = VK_GEOMETRY_TYPE_TRIANGLES_KHR;
    detail::Ref elements{};
    std::uint32_t stride = 0;
    Indices indices{};
    Format format{VK_FORMAT_R32G32B32_SFLOAT}; ///< Of the position with which each vertex starts.
    bool opaque = true;                        ///< Any-hit shaders do not run.
};

/// Without indices, every three vertices are a triangle.
template <class Vertex>
Geometry triangles(BufferRef<Vertex> vertices, const Indices& indices = {}) {
    return {.elements = vertices.ref(), .stride = sizeof(Vertex), .indices = indices};
}
/// For a hit group with an intersection shader.
inline Geometry boxes(BufferRef<VkAabbPositionsKHR> bounds) {
    return {VK_GEOMETRY_TYPE_AABBS_KHR, bounds.ref(), sizeof(VkAabbPositionsKHR)};
}

/// A placed copy of a structure that was built from geometry, in this frame or an earlier one.
struct StructureInstance {
    Structure geometry;
    glsl::mat4 transform{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    std::uint32_t custom_index = 0; ///< 24 bits.
    std::uint32_t hit_group = 0;    ///< 24 bits.
    std::uint8_t mask = 0xFF;
    VkGeometryInstanceFlagsKHR flags = 0;
};

struct BuildOptions {
    /// Moves the last build's primitives, if there are as many, instead of building afresh.
    bool refit = false;
    bool fast_build = false; ///< At the cost of slower rays.
};

/// Builds from triangles or from boxes. A frame builds a structure at most once, and only if it is submitted.
Pass build(Frame& frame, const Structure& structure, std::string_view name, List<Geometry> geometry,
           const BuildOptions& options = {});
/// Builds a scene that rays can be traced against.
Pass build(Frame& frame, const Structure& structure, std::string_view name, List<StructureInstance> instances,
           const BuildOptions& options = {});
/// From instances that the GPU wrote. The caller keeps their geometry alive.
Pass build(Frame& frame, const Structure& structure, std::string_view name,
           BufferRef<VkAccelerationStructureInstanceKHR> instances, const BuildOptions& options = {});

/// A structure that this frame or an earlier one built.
[[nodiscard]] StructureRef import(Frame& frame, const Structure& structure);

/// With an `intersection` shader, it is for boxes.
struct HitGroup {
    Shader closest_hit{};
    Shader any_hit{};
    Shader intersection{};
};

/// Shaders pick miss shaders and hit groups by their places in these lists.
struct RayTracingInfo {
    Shader generate{};
    List<Shader> miss{};
    List<HitGroup> hit{};
    std::uint32_t max_depth = 1;
    List<Constant> constants{};
};

/// For `trace`. A shared handle, like the other pipelines.
template <class Root>
class RayTracing : public detail::PipelineHandle {
public:
    using PipelineHandle::PipelineHandle;
};

namespace detail {
Result<std::shared_ptr<Program>> make_ray_tracing(Store& store, const RayTracingInfo& info,
                                                  const Layout& root);
Pass add_trace(Frame& frame, Program* program, Extent size, const RootArgument& root);
} // namespace detail

/// Thread-safe.
template <class Root>
[[nodiscard]] Result<RayTracing<Root>> ray_tracing(const Device& device, const RayTracingInfo& info) {
    WEFT_SET(auto program, detail::make_ray_tracing(device.store(), info, detail::layout_of<Root>()));
    return RayTracing<Root>(std::move(program));
}

/// Runs the generating shader once for each texel of `size`.
template <class Root>
Pass trace(Frame& frame, const RayTracing<Root>& pipeline, Extent size,
           const std::type_identity_t<Root>& root) {
    return detail::add_trace(frame, pipeline.program(), size, {&root});
}

} // namespace weft
