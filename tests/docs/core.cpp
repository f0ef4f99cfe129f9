// The manual's code for the core, where it is not from an example. It is compiled, and never run.
#include "roots.h"
#include "shaders.hpp"

#include <weft/ray_tracing.hpp>
#include <weft/weft.hpp>

namespace game {

using namespace weft;

// README.md

Result<Fence> short_frame(Gpu& gpu, const Graphics<MeshRoot>& mesh, const Compute<BlurRoot>& blur,
                          const Fullscreen<ToneRoot>& tone_map, const Asset<uint>& indices,
                          const Asset<vec3>& mesh_vertices, const mat4& camera, const Image& screen,
                          Extent size) {
    Frame frame = gpu.begin_frame();
    const ImageRef scene = frame.image("scene", Format::rgba16f, size);
    const ImageRef depth = frame.image("depth", Format::d32f, size);
    const ImageRef glow = frame.image("glow", Format::rgba16f, size);

    frame.raster("scene", {.color = {clear(scene)}, .depth = clear(depth)})
        .draw(mesh, {.indices = indices}, {.vertices = mesh_vertices, .transform = camera});
    frame.dispatch(blur, threads(size), {.source = scene, .blurred = glow});
    frame.fullscreen(tone_map, frame.import(screen), {.scene = scene, .glow = glow, .exposure = 1});
    return gpu.submit(std::move(frame));
}

// graph.md

void transients(Frame& frame) {
    const ImageRef hdr = frame.image("hdr", Format::rgba16f, {1920, 1080});
    const ImageRef fog = frame.image("fog", Format::rgba16f, {160, 90, 64}); // 3D
    const ImageRef pyramid =
        frame.image("pyramid", {.format = Format::r32f, .extent = {512, 512}, .mips = all_mips});
    const BufferRef<Particle> particles = frame.buffer<Particle>("particles", 10'000);
}

Result<> imports(Gpu& gpu, Frame& frame) {
    WEFT_SET(const Image canvas, gpu.create_image("canvas", {Format::rgba8, {640, 480}}));
    WEFT_SET(const Buffer<Particle> swarm, gpu.create_buffer<Particle>("swarm", 10'000));

    // Every frame
    const BufferRef<Particle> moving = frame.import(swarm);
    const ImageRef target = frame.import(canvas, {.after = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    return {};
}

void targets(Frame& frame, ImageRef hdr, ImageRef normals, ImageRef depth, const Graphics<MeshRoot>& mesh,
             const Graphics<SparkRoot>& sparks, const Asset<uint>& indices, const Asset<vec3>& mesh_vertices,
             BufferRef<Particle> particles, const mat4& first, const mat4& second) {
    frame.raster("scene", {.color = {clear(hdr), clear(normals)}, .depth = clear_depth(depth, 0)})
        .draw(mesh, {.indices = indices}, {.vertices = mesh_vertices, .transform = first})
        .draw(mesh, {.indices = indices, .instances = 10}, {.vertices = mesh_vertices, .transform = second});
    frame.raster("sparks", {.color = {hdr}, .depth = read_only(depth)})
        .draw(sparks, vertices(6, 1000), {.particles = particles});
}

void samples_and_views(Frame& frame, ImageRef hdr, Extent size) {
    const ImageRef samples =
        frame.image("samples", {.format = Format::rgba16f, .extent = size, .samples = 4});
    frame.raster("antialiased", {.color = {clear(samples).resolve_to(hdr)}});

    const ImageRef eyes = frame.image("eyes", {.format = Format::rgba16f, .extent = size, .layers = 2});
    frame.raster("stereo", {.color = {clear(eyes)}, .view_mask = 0b11});
}

void callback(Frame& frame, BufferRef<uint> words, uvec4 header) {
    const auto stamp = [&](Recorder& recorder) {
        const BufferLocation at = recorder.buffer(words);
        vkCmdUpdateBuffer(recorder.command_buffer(), at.buffer, at.range.offset.count, sizeof header,
                          &header);
    };
    frame.callback("stamp", stamp, PassKind::transfer).uses(words, Access::transfer, Effect::write);
}

// shaders.md

void fields(Frame& frame, const Compute<MoveRoot>& move, BufferRef<Particle> particles, ImageRef wind) {
    frame.dispatch(move, threads(particles.size()),
                   {.particles = particles,
                    .wind = wind.with(Sampler::linear_repeat),
                    .count = 10'000,
                    .seconds = 0.016F});
}

Result<> samplers_and_assets(Gpu& gpu, std::span<const std::byte> texels) {
    WEFT_SET(const Sampler shadow,
             gpu.sampler({.u = Wrap::clamp, .v = Wrap::clamp, .compare = Compare::less_equal}));
    WEFT_SET(const Texture bricks,
             gpu.create_texture("bricks", {Format::rgba8_srgb, {512, 512}, all_mips}, texels));
    WEFT_SET(const Asset<Material> materials,
             gpu.create_asset("materials", std::array{Material{.albedo = bricks}}));
    return {};
}

void list_of_resources(Frame& frame, const Fullscreen<BlendRoot>& blend, ImageRef target,
                       std::span<const ImageRef> layers) {
    std::vector<Material> list;
    for (const ImageRef layer : layers) list.push_back({.albedo = layer});
    frame.fullscreen(blend, target, {.materials = frame.data(list), .count = static_cast<uint>(list.size())});
}

// pipelines.md

Result<> pipelines(Gpu& gpu) {
    WEFT_SET(const Compute<MoveRoot> move, gpu.compute<MoveRoot>(shaders::move_comp));
    WEFT_SET(const Graphics<MeshRoot> mesh, gpu.graphics<MeshRoot>({.vertex = shaders::mesh_vert,
                                                                    .fragment = shaders::mesh_frag,
                                                                    .state = {.cull = Cull::back},
                                                                    .constants = {{0, true}}}));

    Graphics<MeshRoot> glass = mesh; // The same shaders, with a state of its own.
    glass.state.blend = alpha_blend;
    glass.state.depth_write = false;
    return {};
}

Result<> ray_traced(Gpu& gpu, Frame& frame, const Shader& generate, const Shader& miss, const Shader& hit,
                    const Structure& shape, const Structure& world, const Asset<vec3>& positions,
                    const Asset<uint>& indices, ImageRef picture) {
    WEFT_SET(
        const auto rays,
        ray_tracing<RayRoot>(gpu, {.generate = generate, .miss = {miss}, .hit = {{.closest_hit = hit}}}));

    build(frame, shape, "shape", {triangles(frame.import(positions), indices)});
    build(frame, world, "world", {StructureInstance{.geometry = shape}});
    trace(frame, rays, picture.extent(), {.world = import(frame, world), .picture = picture});
    return {};
}

// queues.md

Result<> timeline(Gpu& gpu, Frame frame, const Compute<MoveRoot>& move, const MoveRoot& root, uint count) {
    WEFT_SET(const Timeline turns, gpu.create_timeline("turns"));
    frame.dispatch(move, threads(count), root).signal(turns.at(1));
    frame.dispatch(move, threads(count), root).wait(turns.at(2));
    WEFT_SET(const Fence done, gpu.submit(std::move(frame)));

    WEFT_TRY(turns.at(1).wait()); // The first pass has finished.
    WEFT_TRY(turns.signal(2));    // The second may start.
    WEFT_TRY(done.wait());
    return {};
}

Result<> streaming(Gpu& gpu, std::span<const std::byte> texels, Texture& shown) {
    // On any thread
    WEFT_SET(const Stream stream, gpu.stream_texture("cliff", {Format::rgba8_srgb, {2048, 2048}}, texels));

    // Every frame, until it has arrived
    if (stream.ready()) {
        WEFT_SET(shown, stream.get());
    }
    return {};
}

void timing(Gpu& gpu, FunctionRef<void(std::string_view, std::uint64_t)> plot) {
    const GpuTimes& times = gpu.times();
    for (const plan::PassId pass : times.passes.ids()) {
        const auto [start, end] = times.passes[pass];
        plot(times.planned->description.passes[pass].name, end.count - start.count); // Nanoseconds
    }
}

// adopting.md

Result<> group(Gpu& gpu, const ImageInfo& info) {
    WEFT_SET(const MemoryRequirements one, gpu.requirements(info));
    const Bytes second = align_up(one.size, one.alignment);
    WEFT_SET(const Allocation memory,
             gpu.allocate("pair", {second + one.size, one.alignment, one.type_bits}));
    WEFT_SET(const GroupResources pair,
             gpu.create_group(memory, {.images = {{"left", info}, {"right", info, second}}}));
    return {};
}

// debugging.md

Result<> checked_gpu() {
    WEFT_SET(Gpu gpu, Gpu::create({.device = {.validation = true, .check_seed = 1}}));
    return {};
}

} // namespace game
