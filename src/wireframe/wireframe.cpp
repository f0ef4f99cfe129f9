#include "base/fail.hpp"
#include "weft_wireframe_shaders.hpp"
#include "wireframe/roots.h"

#include <weft/wireframe.hpp>

#include <algorithm>

namespace weft {

struct Wireframe::Pipelines {
    Graphics<wire::MeshRoot> mesh;
    Graphics<wire::LinesRoot> lines;
};

namespace {

static_assert(sizeof(wire::Line) == sizeof(DebugLines::Line));

constexpr Bytes largest_positions = 4_GiB - Bytes{1};
constexpr std::uint32_t most_corners = 1U << 30;
constexpr std::uint64_t position_bytes = sizeof(glsl::vec3);

float depth_step_of(Format format, bool reversed) {
    const std::string_view name = format_info(format).name;
    if (name.starts_with("D16")) return 0x1p-15F;
    return reversed && name.starts_with("D32") ? 0 : 0x1p-22F; // Floats are dense near zero.
}

wire::View shader_view(const WireView& view) {
    const ImageInfo target = view.target.image.info();
    const auto reach = [&](std::uint32_t pixels) { return 2 * view.line_width / static_cast<float>(pixels); };
    wire::View made{.world_to_clip = view.world_to_clip,
                    .reach = {reach(target.extent.width), reach(target.extent.height)},
                    .encode_srgb = format_info(target.format).name.contains("UNORM")};
    if (view.depth) {
        made.nearer = view.reversed_depth ? 1 : -1;
        made.depth_step = depth_step_of(view.depth.info().format, view.reversed_depth);
    }
    return made;
}

template <class Root>
Graphics<Root> for_view(Graphics<Root> pipeline, const WireView& view) {
    pipeline.state.depth_test = view.reversed_depth ? Compare::greater_equal : Compare::less_equal;
    pipeline.state.line_width = view.line_width;
    return pipeline;
}

std::uint32_t stride_of(const WireMesh& mesh) {
    return mesh.stride != 0 ? mesh.stride : mesh.positions.element_bytes;
}

Result<> check_elements(const WireMesh& mesh) {
    if (mesh.positions.element_bytes == 0)
        return fail(ErrorCode::invalid_argument, "a wireframe mesh has no positions");
    if (stride_of(mesh) < position_bytes)
        return fail(ErrorCode::invalid_argument, "a wireframe position has 12 bytes, but the stride is {}",
                    stride_of(mesh));
    if (const std::uint32_t bytes = mesh.indices.element_bytes; bytes != 0 && bytes != 2 && bytes != 4)
        return fail(ErrorCode::invalid_argument, "a wireframe index has 2 or 4 bytes, not {}", bytes);
    if (const std::uint32_t bytes = mesh.instances.element_bytes; bytes != 0 && bytes != sizeof(glsl::mat4))
        return fail(ErrorCode::invalid_argument, "a wireframe instance is a mat4, not {} bytes", bytes);
    return {};
}

Result<std::uint32_t> count_vertices(const WireMesh& mesh) {
    const Bytes size{mesh.positions.count * mesh.positions.element_bytes};
    if (size > largest_positions)
        return fail(ErrorCode::limit_exceeded, "the positions of a wireframe mesh must be under 4 GiB");
    const std::uint64_t first_end = mesh.offset + position_bytes;
    return size.count < first_end
               ? 0
               : static_cast<std::uint32_t>((size.count - first_end) / stride_of(mesh) + 1);
}

Result<std::uint32_t> count_triangles(const WireMesh& mesh, std::uint32_t vertex_count) {
    const std::uint64_t available = mesh.indices.element_bytes != 0 ? mesh.indices.count : vertex_count;
    const std::uint64_t first = mesh.range.first;
    const std::uint64_t count =
        mesh.range.count == remaining ? available - std::min(first, available) : mesh.range.count;
    if (first + count > available)
        return fail(ErrorCode::out_of_range, "a wireframe mesh draws {} corners from {} on, but there are {}",
                    count, first, available);
    if (first + count > most_corners)
        return fail(ErrorCode::limit_exceeded, "a wireframe mesh has at most {} corners", most_corners);
    return static_cast<std::uint32_t>(count / 3);
}

Result<> draw_mesh(const RasterPass& pass, const Graphics<wire::MeshRoot>& pipeline, const wire::View& view,
                   const WireMesh& mesh) {
    WEFT_TRY(check_elements(mesh));
    WEFT_SET(const std::uint32_t vertex_count, count_vertices(mesh));
    WEFT_SET(const std::uint32_t triangles, count_triangles(mesh, vertex_count));
    const auto copies =
        static_cast<std::uint32_t>(mesh.instances.element_bytes != 0 ? mesh.instances.count : 1);
    pass.draw(pipeline, vertices(6 * triangles, copies),
              {.positions = mesh.positions.words,
               .indices = mesh.indices.words,
               .instances = mesh.instances.words,
               .view = view,
               .transform = mesh.transform,
               .color = {mesh.color.r, mesh.color.g, mesh.color.b, mesh.color.a},
               .offset = mesh.offset,
               .stride = stride_of(mesh),
               .vertex_count = vertex_count,
               .index_bytes = mesh.indices.element_bytes,
               .first = mesh.range.first,
               .base_vertex = mesh.base_vertex});
    return {};
}

} // namespace

Result<Wireframe> Wireframe::create(const Device& device) {
    const auto with = [](const Shader& vertex) {
        return GraphicsInfo{
            .vertex = vertex,
            .fragment = wire::shaders::wire_frag,
            .state = {.topology = Topology::lines, .depth_write = false, .blend = alpha_blend}};
    };
    auto pipelines = std::make_shared<Pipelines>();
    WEFT_SET(pipelines->mesh, device.graphics<wire::MeshRoot>(with(wire::shaders::wire_mesh_vert)));
    WEFT_SET(pipelines->lines, device.graphics<wire::LinesRoot>(with(wire::shaders::debug_lines_vert)));
    return Wireframe(std::move(pipelines));
}

RasterPass Wireframe::draw(Frame& frame, const WireView& view, List<WireMesh> meshes,
                           const DebugLines& lines) const {
    const RasterPass pass = frame.raster(
        "wireframe", {.color = {view.target}, .depth = view.depth ? read_only(view.depth) : Attachment()});
    const wire::View seen = shader_view(view);

    const auto mesh_pipeline = for_view(pipelines_->mesh, view);
    for (const WireMesh& mesh : meshes)
        if (Result<> drawn = draw_mesh(pass, mesh_pipeline, seen, mesh); !drawn)
            frame.fail(std::move(drawn).error());

    if (const auto count = static_cast<std::uint32_t>(lines.lines().size()); count > 0)
        pass.draw(for_view(pipelines_->lines, view), vertices(2 * count),
                  {.lines = frame.data(lines.lines()).as<wire::Line>(), .view = seen});
    return pass;
}

} // namespace weft
