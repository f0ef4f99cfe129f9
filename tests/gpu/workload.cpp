#include "gpu/workload.hpp"

namespace weft::test {
namespace {

struct Workload {
    Result<> make_resources() {
        WEFT_SET(indices, gpu->create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
        WEFT_SET(texture, gpu->create_texture("texture", {Format::r32f, {2, 1}, all_mips}, Floats{2, 4}));
        WEFT_SET(const Stream stream, gpu->stream_texture("streamed", {Format::r32f}, Floats{5}));
        WEFT_SET(streamed, stream.get());
        WEFT_SET(mapped, gpu->create_buffer<uint>("mapped", 1, MemoryKind::upload));
        WEFT_SET(const Mapping<uint> values, mapped.map());
        values[0] = 7;
        return {};
    }

    Result<> make_pipelines() {
        WEFT_SET(list, gpu->compute<ListRoot>(shaders::list_comp));
        WEFT_SET(paint, gpu->compute<PaintRoot>(shaders::paint_comp));
        WEFT_SET(quad,
                 gpu->graphics<QuadRoot>({.vertex = shaders::quad_vert, .fragment = shaders::flat_frag}));
        return {};
    }

    Result<> run_frame(uint size) {
        Frame f = gpu->begin_frame();
        const ImageRef painted = f.image("painted", Format::r32f, {size, size});
        f.dispatch(paint, threads(painted.extent()), {painted, grey(static_cast<float>(size))})
            .on(Queue::compute);
        const auto extra = f.buffer<uint>("extra");
        f.copy(f.import(mapped), extra).on(Queue::transfer);

        const Sampler nearest = Sampler::nearest_clamp;
        const auto materials = f.data(
            std::array{Material{painted.with(nearest), extra, 10}, Material{streamed.with(nearest), {}, 1}});
        const auto tints = f.buffer<vec4>("tints", 2);
        f.callback("shade", [&](Recorder& r) { r.dispatch(list, groups(2), {materials, tints}); })
            .reads(materials)
            .writes(tints);

        const ImageRef target = f.history(history, "target", {Format::r32f, {3, 1}}).current;
        f.raster("draw", {.color = {clear(target)}, .depth = clear(f.image("depth", Format::d32f, {3, 1}))})
            .draw(quad, {.indices = indices}, {everywhere, ones, tints.slice(0, 1)})
            .draw(quad, {.indices = indices}, {{0.4F, -1, 1, 1}, ones, tints.slice(1, 1)});
        f.copy(f.import(texture).mip(1), target, {}, {1});
        const auto readback = f.read_back<float>(target);
        WEFT_TRY(gpu->submit(std::move(f)));
        WEFT_SET(const Floats pixels, readback.get());
        EXPECT_THAT(pixels, ElementsAre(size * 10 + 7, 3, 5));
        must(plan::verify(gpu->last_frame().planned->description, gpu->last_frame().planned->plan));
        return {};
    }

    std::unique_ptr<Gpu> gpu;
    Asset<uint> indices;
    Texture texture;
    Texture streamed;
    Buffer<uint> mapped;
    Compute<ListRoot> list;
    Compute<PaintRoot> paint;
    Graphics<QuadRoot> quad;
    History history;
};

} // namespace

bool run_workload(const std::function<Result<Gpu>()>& make_gpu, const Attempt& attempt,
                  std::shared_ptr<const PlannedFrame>* last_plan) {
    Workload work;
    const auto start = [&]() -> Result<> {
        WEFT_SET(Gpu gpu, make_gpu());
        work.gpu = std::make_unique<Gpu>(std::move(gpu));
        work.gpu->settings().timing = true;
        return {};
    };
    const bool finished = attempt(start) && attempt([&] { return work.make_resources(); }) &&
                          attempt([&] { return work.make_pipelines(); }) &&
                          std::ranges::all_of(std::array{4U, 300U, 4U}, [&](uint size) {
                              return attempt([&] { return work.run_frame(size); });
                          });
    if (finished && last_plan) *last_plan = work.gpu->last_frame().planned;
    return finished;
}

} // namespace weft::test
