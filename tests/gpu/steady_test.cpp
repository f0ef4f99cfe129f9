// The plan cache, the handle pool, replay and aliasing.
#include "gpu/watched.hpp"
#include "support/allocation_counter.hpp"

namespace weft::test {
namespace {

class Steady : public Watched {
protected:
    static constexpr uint links = 60;

    /// A chain through `links` buffers, which adds `camera` to an import at its end.
    void chain(const Buffer<uint>& result, uint camera, uint first_count = 1,
               std::optional<uint> callback_at = {}) {
        Frame f = gpu().begin_frame();
        auto last = f.buffer<uint>("link", 64);
        f.dispatch(ramp(), groups(64), {last, camera, 0});
        for (uint link = 1; link < links; ++link) {
            const auto next = f.buffer<uint>("link", 64);
            const MixRoot root{.b = last, .to = next};
            if (link == callback_at)
                f.callback("by hand",
                           [this, root](Recorder& recorder) { recorder.dispatch(mix(), groups(1), root); })
                    .reads(last)
                    .writes(next);
            else
                f.dispatch(mix(), groups(link == links / 2 ? first_count : 1), root);
            last = next;
        }
        f.dispatch(mix(), groups(1), {.b = last, .to = f.import(result)});
        must(submit(f));
    }
    Buffer<uint> mapped() { return must(gpu().create_buffer<uint>("result", 1, MemoryKind::readback)); }
    static uint value_of(const Buffer<uint>& buffer) { return must(buffer.map())[0]; }
};

TEST_F(Steady, AMovingCameraAllocatesCreatesAndRecordsNothing) {
    options.frames_in_flight = 3;
    options.keep_unused_frames = 8;
    const Buffer<uint> result = mapped();
    const Image screen = must(gpu().create_image("screen", {Format::r32f, {1, 1}}));
    const auto indices = must(gpu().create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
    const auto pipeline = quad();
    History history;
    const auto frame = [&](uint camera) {
        Frame f = gpu().begin_frame();
        const auto tint = f.buffer<vec4>("tint");
        f.copy(f.data(std::array{grey(static_cast<float>(camera))}), tint).on(Queue::transfer);
        const ImageRef color = f.image("color", Format::r32f, {8, 8});
        f.raster("scene", {.color = {clear(color)}, .depth = clear(f.image("depth", Format::d32f, {8, 8}))})
            .draw(pipeline, {.indices = indices}, {everywhere, grey(2), tint});
        const auto [previous, current, valid] = f.history(history, "history", {Format::r32f, {4, 4}});
        f.dispatch(halve(), groups(4, 4), {color, current}).on(Queue::compute);
        f.fullscreen(show(), f.import(screen), {current.with(Sampler::nearest_clamp), ones});
        f.copy(f.import(screen), f.import(result).as<float>());
        must(submit(f));
    };

    // Long enough for the staging memory of the uploads to go.
    for (uint camera = 0; camera < 20; ++camera) frame(camera);
    reset_counts();
    const std::uint64_t before = allocations();
    for (uint camera = 20; camera <= 50; ++camera) frame(camera);
    EXPECT_EQ(allocations(), before);
    for (const char* prefix : {"vkCreate", "vkAllocate", "vkDestroy", "vkFree", "vkCmd",
                               "vkBeginCommandBuffer", "vkUpdateDescriptorSets"})
        EXPECT_EQ(calls(prefix), 0U) << prefix;
    EXPECT_EQ(report().recorded_passes, 0U);
    EXPECT_EQ(std::bit_cast<float>(value_of(result)), 100);
}

TEST_F(Steady, OnlyTheStretchThatChangesIsRecorded) {
    const Buffer<uint> result = mapped();
    for (uint frame = 1; frame < 8; ++frame) chain(result, frame, frame);
    EXPECT_TRUE(report().plan_was_cached);
    EXPECT_EQ(report().recorded_passes, 1U);
    EXPECT_EQ(value_of(result), 7U);
    for (uint frame = 8; frame < 12; ++frame) chain(result, frame, 3);
    EXPECT_EQ(report().recorded_passes, 0U);
    EXPECT_EQ(value_of(result), 11U);
}

TEST_F(Steady, OnlyTheCallbackIsRecorded) {
    const Buffer<uint> result = mapped();
    for (uint frame = 0; frame < 5; ++frame) chain(result, frame, 1, 20);
    EXPECT_EQ(report().recorded_passes, 1U);
    EXPECT_EQ(value_of(result), 4U);
}

TEST_F(Steady, MoreDrawsInOnePassLeaveTheRootsOfOthersAlone) {
    const auto adding = quad({.blend = additive_blend});
    const Buffer<uint> result = mapped();
    for (uint draws = 1; draws < 30; ++draws) {
        Frame f = gpu().begin_frame();
        const ImageRef target = f.image("target", Format::r32f, {1, 1});
        const RasterPass pass = f.raster("crowd", {.color = {clear(target)}});
        for (uint draw = 0; draw < draws; ++draw) pass.draw(adding, vertices(6), {everywhere, ones});
        const auto sum = f.import(result);
        f.copy(target, sum.as<float>());
        for (int step = 0; step < 20; ++step) f.dispatch(add(), groups(1), {sum, 0});
        must(submit(f));
        EXPECT_EQ(std::bit_cast<float>(value_of(result)), draws);
    }
    EXPECT_EQ(report().recorded_passes, 1U);
}

TEST_F(Steady, RootsGrowPastTheirMemory) {
    const auto adding = quad({.blend = additive_blend});
    for (const uint draws : {1, 3000, 2, 3000}) {
        Frame f = gpu().begin_frame();
        const ImageRef target = f.image("target", Format::r32f, {1, 1});
        const RasterPass pass = f.raster("crowd", {.color = {clear(target)}});
        for (uint draw = 0; draw < draws; ++draw)
            pass.draw(adding, vertices(6), {everywhere, ones, f.data(std::array{grey(2), ones})});
        EXPECT_THAT(result_of<float>(f, target), ElementsAre(2 * draws));
    }
}

TEST_F(Steady, ImportsThatTakeTurnsAreReplayed) {
    std::array<Image, 3> screens;
    for (Image& screen : screens) screen = must(gpu().create_image("screen", {Format::r32f}));
    const Texture white = must(gpu().create_texture("white", {Format::r32f}, Floats{1}));
    for (uint frame = 0; frame < 12; ++frame) {
        Frame f = gpu().begin_frame();
        f.fullscreen(show(), f.import(screens[frame % 3]),
                     {white.with(Sampler::nearest_clamp), grey(static_cast<float>(frame))});
        must(submit(f));
        EXPECT_EQ(report().recorded_passes, frame < 6 ? 1U : 0U);
    }
    for (uint screen = 0; screen < 3; ++screen) {
        Frame f = gpu().begin_frame();
        EXPECT_THAT(result_of<float>(f, f.import(screens[screen])), ElementsAre(9 + screen));
    }
}

TEST_F(Steady, ReadbacksReuseTheirBuffers) {
    for (uint frame = 0; frame < 12; ++frame) {
        if (frame == 6) reset_counts();
        Frame f = gpu().begin_frame();
        EXPECT_THAT(result_of(f, counting(f, "value", 1, frame)), ElementsAre(frame));
    }
    EXPECT_EQ(calls("vkCreate") + calls("vkCmd"), 0U);
}

TEST_F(Steady, ShapesThatAlternateLevelOff) {
    const auto frame = [&](uint number) {
        Frame f = gpu().begin_frame();
        const ImageRef source = painted(f, "source", {number % 2 == 0 ? 16U : 32U, 16}, 1);
        f.dispatch(halve(), groups(1), {source, f.image("half", Format::r32f, {1, 1})}).keep();
        must(submit(f));
    };
    for (uint number = 0; number < 400; ++number) frame(number);
    reset_counts();
    for (uint number = 0; number < 600; ++number) frame(number);
    EXPECT_EQ(calls("vkCreate") + calls("vkAllocate") + calls("vkCmd"), 0U);
    EXPECT_EQ(gpu().memory().cached_plans, 2U);
}

TEST_F(Steady, UnusedPlansHandlesAndHeapSpaceGo) {
    options.keep_unused_frames = 4;
    const auto frame = [&](uint size) {
        Frame f = gpu().begin_frame();
        f.clear(f.image("image", Format::rgba32f, {size, size})).keep();
        run(std::move(f));
    };
    frame(1024);
    const MemoryReport large = gpu().memory();
    for (int number = 0; number < 3; ++number) frame(16);
    EXPECT_EQ(gpu().memory().cached_plans, 2U);
    EXPECT_EQ(gpu().memory().transient_heaps, large.transient_heaps);
    for (int number = 0; number < 10; ++number) frame(16);
    const MemoryReport small = gpu().memory();
    EXPECT_EQ(small.cached_plans, 1U);
    EXPECT_EQ(small.transient_handles, 1U);
    EXPECT_LT(small.transient_heaps, 1_MiB);
    EXPECT_LT(small.device_bytes, large.device_bytes - 15_MiB);
}

TEST_F(Steady, ANewSizeEveryFrameAllocatesNoMemory) {
    options.keep_unused_frames = 8;
    const Buffer<uint> result = mapped();
    for (uint size = 256; size > 150; --size) {
        if (size == 252) reset_counts();
        Frame f = gpu().begin_frame();
        const ImageRef scene = f.image("scene", Format::r32f, {size, size});
        const ImageRef output = f.image("output", Format::r32f, {1, 1});
        f.clear(scene, {.color = {static_cast<double>(size)}});
        f.fullscreen(show(), output, {scene.with(Sampler::nearest_clamp), ones});
        f.copy(output, f.import(result).as<float>());
        must(submit(f));
    }
    EXPECT_EQ(std::bit_cast<float>(value_of(result)), 151);
    EXPECT_EQ(calls("vkAllocateMemory"), 0U);
    EXPECT_LE(gpu().memory().cached_plans, 9U);
}

TEST_F(Steady, RequirementsAreAskedOnceADescription) {
    const Buffer<uint> result = mapped();
    chain(result, 1);
    reset_counts();
    chain(result, 1, 1, 5);
    EXPECT_FALSE(report().plan_was_cached);
    EXPECT_EQ(calls("vkGetDeviceBufferMemoryRequirements"), 0U);
}

TEST_F(Steady, ResidentTexturesAreNoPartOfAFrame) {
    options.device.sampled_slots = 6100;
    std::vector<Texture> textures;
    textures.reserve(6000);
    for (uint index = 0; index < 6000; ++index)
        textures.push_back(
            must(gpu().create_texture("resident", {Format::r32f}, Floats{static_cast<float>(index)})));
    std::vector<Material> six;
    for (uint index = 999; index < 6000; index += 1000)
        six.push_back({textures[index].with(Sampler::nearest_clamp), {}, 1});
    Frame f = gpu().begin_frame();
    const auto colors = f.buffer<vec4>("colors", 6);
    f.dispatch(list(), groups(6), {f.data(six), colors});
    EXPECT_EQ(result_of(f, colors)[5][0], 5999);
    EXPECT_EQ(report().planned->description.uses.size(), 3U);
}

class Aliasing : public Scene {
protected:
    bool share_bytes(std::string_view a, std::string_view b) {
        const auto range_of = [&](std::string_view name) {
            const auto& resources = report().planned->description.resources;
            const auto found = std::ranges::find(resources, name, &plan::Resource::name);
            const plan::Placement place =
                last_plan().placements[static_cast<plan::ResourceId>(found - resources.begin())];
            return ByteRange{1_GiB * std::to_underlying(place.heap) + place.offset, found->memory.size};
        };
        return range_of(a).offset < range_of(b).end() && range_of(b).offset < range_of(a).end();
    }
};

TEST_F(Aliasing, ChangesTheMemoryAndNotTheResult) {
    const auto pixels = [&] {
        Frame f = gpu().begin_frame();
        ImageRef last = painted(f, "start", {256, 256}, 1);
        for (int step = 0; step < 8; ++step) {
            const ImageRef next = f.image("step", Format::r32f, {256, 256});
            f.fullscreen(show(), next, {last.with(Sampler::nearest_clamp), grey(2)});
            last = next;
        }
        return result_of<float>(f, last);
    };
    for (int frame = 0; frame < 4; ++frame) EXPECT_THAT(pixels(), Each(256));
    EXPECT_LE(report().transient_bytes * 4, report().unaliased_bytes);
    gpu().settings().plan.alias = false;
    EXPECT_THAT(pixels(), Each(256));
    EXPECT_GE(report().transient_bytes, report().unaliased_bytes);
}

TEST_F(Aliasing, AWriteThroughAViewKeepsTheWholeImageAlive) {
    gpu().settings().plan.goal = Goal::declared;
    Frame f = gpu().begin_frame();
    const ImageRef t = f.image("t", {.format = Format::r32f, .extent = {64, 64}, .mips = 2});
    f.dispatch(paint(), threads(t.mip(1).extent()), {t.mip(1), grey(3)});
    const auto after_a = f.read_back<float>(t.mip(1));
    const auto u = f.read_back<float>(painted(f, "u", {64, 64}, 4));
    const ImageRef later = f.image("later", Format::r32f, {64, 64});
    f.raster("wait for u", {.color = {clear(later)}}).keep();
    EXPECT_THAT(result_of<float>(f, t.mip(1)), Each(3));
    EXPECT_THAT(must(u.get()), Each(4));
    EXPECT_FALSE(share_bytes("t", "u"));
}

TEST_F(Aliasing, ASuccessorIsClearedAfterItsPredecessorsReaders) {
    for (int frame = 0; frame < 4; ++frame) {
        Frame f = gpu().begin_frame();
        const ImageRef small = f.image("small", Format::r32f, {1, 1});
        f.dispatch(halve(), groups(1), {painted(f, "t", {512, 512}, 5), small});
        const ImageRef u = f.image("u", Format::r32f, {512, 512});
        f.raster("take over", {.color = {clear(u, {1})}})
            .scissor({0, 0, 1, 1})
            .draw(show(), {small.with(Sampler::nearest_clamp), ones});
        const Floats pixels = result_of<float>(f, u);
        EXPECT_EQ(pixels[0], 5);
        EXPECT_EQ(std::ranges::count(pixels, 1), pixels.size() - 1);
        EXPECT_TRUE(share_bytes("t", "u"));
    }
}

TEST_F(Aliasing, AnImportKeepsItsContentsWhenItsWriterIsSkipped) {
    const Image kept = must(gpu().create_image("kept", {Format::r32f, {8, 8}}));
    for (int frame = 0; frame < 4; ++frame) {
        Frame f = gpu().begin_frame();
        if (frame % 2 == 0) f.clear(f.import(kept), {.color = {static_cast<double>(frame)}});
        f.clear(f.image("scratch", Format::r32f, {8, 8}), {.color = {99}}).keep();
        EXPECT_THAT(result_of<float>(f, f.import(kept)), Each(frame / 2 * 2));
    }
}

TEST_F(Aliasing, FramesInFlightShareOneDepthImage) {
    options.frames_in_flight = 3;
    std::vector<Readback<float>> depths;
    for (int frame = 0; frame < 6; ++frame) {
        Frame f = gpu().begin_frame();
        const ImageRef depth = f.image("depth", Format::d32f, {256, 256});
        f.raster("depth", {.color = {clear(f.image("color", Format::r8, {256, 256}))}, .depth = clear(depth)})
            .draw(quad(), vertices(6), {.corners = everywhere, .depth = static_cast<float>(frame) / 8});
        depths.push_back(f.read_back<float>(depth));
        must(submit(f));
    }
    for (int frame = 0; frame < 6; ++frame)
        EXPECT_THAT(must(depths[frame].get()), Each(static_cast<float>(frame) / 8));
    EXPECT_EQ(gpu().memory().transient_handles, 2U);
}

} // namespace
} // namespace weft::test
