// Buffers, images, textures and samplers outside the graph.
#include "gpu/scene.hpp"

#include <numeric>
#include <thread>

namespace weft::test {
namespace {

class Resources : public Scene {
protected:
    template <class Handle>
    auto contents(const Handle& buffer) {
        Frame f = gpu().begin_frame();
        return result_of(f, f.import(buffer));
    }
    template <class Handle>
    Floats texels(const Handle& image, uint mip = 0) {
        Frame f = gpu().begin_frame();
        return result_of<float>(f, f.import(image).mip(mip));
    }
    std::vector<vec4> sampled(const ProbeRoot& root) {
        Frame f = gpu().begin_frame();
        return probed(f, root);
    }
};

TEST_F(Resources, StartAsZeros) {
    for (const MemoryKind kind : {MemoryKind::device, MemoryKind::upload, MemoryKind::readback}) {
        must(gpu().create_buffer("dirty", std::vector<std::uint8_t>(7, 0xFF)));
        must(gpu().wait_idle());
        EXPECT_THAT(contents(must(gpu().create_buffer<std::uint8_t>("odd", 7, kind))), Each(0));
    }
    EXPECT_THAT(
        texels(must(gpu().create_image("image", {.format = Format::r32f, .extent = {4, 4, 4}, .mips = 2})),
               1),
        Each(0));
}

TEST_F(Resources, UploadsLandInOrder) {
    const auto buffer = must(gpu().create_buffer("buffer", Words{1, 2, 3, 4}));
    must(gpu().upload(buffer, Words{5, 6}, 1));
    must(gpu().upload(buffer, Words{7}, 2));
    EXPECT_THAT(contents(buffer), ElementsAre(1, 5, 7, 4));
    EXPECT_TRUE(fails(gpu().upload(buffer, Words{1, 2}, 3), ErrorCode::out_of_range, {"'buffer'"}));
}

TEST_F(Resources, ALargeUploadArrivesWhole) {
    Words values(10'000'003);
    std::ranges::iota(values, 0U);
    EXPECT_TRUE(contents(must(gpu().create_asset("large", values))) == values);
}

TEST_F(Resources, AnUploadWhileDeclaringIsSeenByThatFrameAndNoEarlierOne) {
    const auto asset = must(gpu().create_asset("asset", Words{1}));
    std::vector<Readback<uint>> seen;
    for (uint frame = 0; frame < 3; ++frame) {
        Frame f = gpu().begin_frame();
        const auto copy = f.buffer<uint>("copy");
        f.dispatch(mix(), groups(1), {.b = asset, .to = copy}).on(Queue::compute);
        seen.push_back(f.read_back(copy));
        must(gpu().upload(asset, Words{10 + frame}));
        must(submit(f));
    }
    for (uint frame = 0; frame < 3; ++frame) EXPECT_THAT(must(seen[frame].get()), ElementsAre(10 + frame));
}

TEST_F(Resources, TheCpuAndFramesTakeTurnsWithAMappedBuffer) {
    const auto buffer = must(gpu().create_buffer<uint>("mapped", 2, MemoryKind::readback));
    must(buffer.map())[1] = 40;
    Frame f = gpu().begin_frame();
    f.dispatch(add(), groups(2), {f.import(buffer), 2});
    EXPECT_TRUE(fails(buffer.map(), ErrorCode::resource_busy, {"'mapped'"}));
    must(submit(f));

    const Mapping<uint> values = must(buffer.map());
    EXPECT_EQ(values[0], 2U);
    EXPECT_EQ(values[1], 42U);
    Frame next = gpu().begin_frame();
    std::ignore = next.import(buffer);
    EXPECT_TRUE(fails(submit(next), ErrorCode::resource_busy, {"'mapped'"}));
    EXPECT_TRUE(fails(must(gpu().create_buffer<uint>("local", 1)).map(), ErrorCode::unsuitable_access));
}

TEST_F(Resources, RegionsOfImagesAreUploaded) {
    const Image image =
        must(gpu().create_image("image", {.format = Format::r32f, .extent = {4, 2}, .mips = 2, .layers = 2}));
    must(gpu().upload(image, Floats{1, 2}, {.mip = 1, .layers = {1}}));
    must(gpu().upload(image, Floats{3}, {.mip = 1, .layers = {0, 1}, .offset = {1}}));
    EXPECT_THAT(texels(image, 1), ElementsAre(0, 3, 1, 2));
    EXPECT_TRUE(fails(gpu().upload(image, Floats{1}), ErrorCode::invalid_argument, {"'image'", "64"}));
    EXPECT_TRUE(fails(gpu().upload(image, Floats{1}, {.offset = {4}}), ErrorCode::out_of_range));
    EXPECT_TRUE(fails(gpu().upload(image, Floats{1}, {.mip = 2}), ErrorCode::out_of_range));
}

TEST_F(Resources, MipsAreGivenOrGenerated) {
    const ImageInfo info{.format = Format::r32f, .extent = {4, 1}, .mips = all_mips};
    const Texture generated = must(gpu().create_texture("generated", info, Floats{1, 3, 5, 7}));
    EXPECT_THAT(texels(generated, 1), ElementsAre(2, 6));
    EXPECT_THAT(texels(generated, 2), ElementsAre(4));
    must(gpu().upload(generated, Floats{8, 8, 0, 0}));
    must(gpu().generate_mips(generated));
    EXPECT_THAT(texels(generated, 1), ElementsAre(8, 0));
    EXPECT_THAT(texels(must(gpu().create_texture("given", info, Floats{1, 2, 3, 4, 5, 6, 7})), 2),
                ElementsAre(7));
    EXPECT_TRUE(
        fails(gpu().create_texture("between", info, Floats(6)), ErrorCode::invalid_argument, {"16", "28"}));
}

TEST_F(Resources, EveryKindOfTextureIsSampled) {
    const std::array<std::uint16_t, 4> red_block{0xF800, 0xF800};
    const auto flat = must(gpu().create_texture("compressed", {Format::bc1, {4, 4}}, red_block));
    const auto array = must(
        gpu().create_texture<texture2DArray>("array", {.format = Format::r32f, .layers = 2}, Floats{1, 2}));
    const auto volume =
        must(gpu().create_texture<texture3D>("volume", {Format::r32f, {1, 1, 2}}, Floats{3, 4}));
    const auto cube = must(gpu().create_texture<textureCube>("cube", {.format = Format::r32f, .layers = 6},
                                                             Floats{5, 6, 7, 8, 9, 10}));
    const auto integers = must(gpu().create_texture<utexture2D>("integers", {Format::r32u}, Words{11}));
    const Sampler nearest = Sampler::nearest_clamp;
    const auto seen = sampled({.flat_texture = flat,
                               .array = array.with(nearest),
                               .volume = volume.with(nearest),
                               .cube = cube.with(nearest),
                               .integers = integers,
                               .at = {0.1F, 0.1F, 0.9F}});
    EXPECT_EQ(seen[0], (vec4{1, 0, 0, 1}));
    EXPECT_THAT((Floats{seen[1][0], seen[2][0], seen[3][0], seen[4][0]}), ElementsAre(2, 4, 9, 11));
}

TEST_F(Resources, AnUnsetFieldShowsAPlaceholderThatWritesDoNotSpoil) {
    const Texture first = must(gpu().create_texture("first", {Format::r32f}, Floats{5}));
    constexpr vec4 magenta{1, 0, 1, 1};
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_THAT(sampled({.at = {0, 0, 1}}), ElementsAre(magenta, magenta, magenta, magenta, vec4{}));
}

TEST_F(Resources, ViewsAreCheckedAgainstTheirImage) {
    const auto refused = [&](auto made, std::string_view why) {
        return fails(made, ErrorCode::incompatible_view, {"'t'", why});
    };
    EXPECT_TRUE(refused(gpu().create_texture("t", {.format = Format::r8, .layers = 2}), "several layers"));
    EXPECT_TRUE(refused(gpu().create_texture("t", {Format::r8, {2, 2, 2}}), "is 3D"));
    EXPECT_TRUE(refused(gpu().create_texture("t", {Format::r32u}), "integers"));
    EXPECT_TRUE(refused(gpu().create_texture<textureCube>("t", {.format = Format::r8, .layers = 5}), "six"));
    EXPECT_TRUE(refused(gpu().create_texture<texture2DMS>("t", {Format::r8}), "not multisampled"));
}

TEST_F(Resources, RemainingRangesAreNormalised) {
    Frame f = gpu().begin_frame();
    const ImageRef image =
        f.image("image", {.format = Format::r8, .extent = {16, 8}, .mips = all_mips, .layers = 4});
    const ImageInfo part = image.mips({1}).layers({1}).mips({1}).info();
    EXPECT_EQ(part.mips, 3U);
    EXPECT_EQ(part.layers, 3U);
    EXPECT_EQ(part.extent, (Extent{4, 2}));
    EXPECT_EQ(image.mips({2}).ref().token.bits, image.mips({2, 3}).ref().token.bits);
}

TEST_F(Resources, ImpossibleImagesAreRefused) {
    const auto make = [&](const ImageInfo& info) { return gpu().create_image("odd", info); };
    EXPECT_TRUE(fails(make({}), ErrorCode::unsupported_format, {"'odd'"}));
    EXPECT_TRUE(fails(make({Format::r8, {0, 4}}), ErrorCode::zero_size, {"'odd'"}));
    EXPECT_TRUE(fails(make({Format::r8, {1 << 20, 1}}), ErrorCode::limit_exceeded, {"'odd'"}));
    EXPECT_TRUE(fails(make({.format = Format::r8, .mips = 2}), ErrorCode::invalid_argument, {"mips"}));
    EXPECT_TRUE(fails(make({.format = Format::r8, .samples = 3}), ErrorCode::invalid_argument, {"samples"}));
    EXPECT_TRUE(fails(make({.format = Format::bc7, .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}),
                      ErrorCode::unsupported_format, {"BC7"}));
    EXPECT_TRUE(
        fails(gpu().create_buffer<vec4>("huge", ~std::size_t{0} / 8), ErrorCode::limit_exceeded, {"'huge'"}));
}

TEST_F(Resources, SamplersAreCachedAndApplied) {
    const SamplerInfo border{
        .magnify = Filter::nearest, .u = Wrap::border, .border = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    const Sampler sampler = must(gpu().sampler(border));
    EXPECT_EQ(must(gpu().sampler(border)), sampler);
    EXPECT_EQ(must(gpu().sampler({})), Sampler::linear_repeat);
    const Texture texture = must(gpu().create_texture("texture", {Format::r32f, {2, 1}}, Floats{3, 4}));
    const auto at_the_left = [&](Sampler chosen) {
        return sampled({.flat_texture = texture.with(chosen), .at = {-0.25F, 0.5F, 1}})[0][0];
    };
    EXPECT_EQ(at_the_left(sampler), 1);
    EXPECT_EQ(at_the_left(Sampler::nearest_clamp), 3);
    EXPECT_EQ(at_the_left(Sampler::nearest_repeat), 4);
}

TEST_F(Resources, SlotsComeBackOnlyWhenTheGpuIsDone) {
    options.device.sampled_slots = 1;
    const Timeline gate = must(gpu().create_timeline("gate"));
    const auto make = [&] { return gpu().create_texture("tile", {Format::r32f}, Floats{6}); };
    Frame f = gpu().begin_frame();
    const auto samples = f.buffer<vec4>("samples", 5);
    f.dispatch(probe(), groups(1),
               {.to = samples, .flat_texture = must(make()).with(Sampler::nearest_clamp), .at = {0, 0, 1}})
        .wait(gate.at(1));
    const auto readback = f.read_back(samples);
    must(submit(f));
    EXPECT_TRUE(fails(make(), ErrorCode::heap_full, {"'tile'", "sampled_slots"}));
    must(gate.signal(1));
    EXPECT_EQ(must(readback.get())[0][0], 6);
    must(make());
}

TEST_F(Resources, TexturesStreamFromOtherThreadsWhileFramesRun) {
    constexpr uint per_thread = 12;
    std::array<std::vector<Texture>, 3> textures;
    std::atomic<std::size_t> finished = 0;
    const Device& device = gpu();
    const auto load = [&](std::vector<Texture>& loaded) {
        for (uint index = 0; index < per_thread; ++index) {
            const ImageInfo info{.format = Format::r32f, .extent = {32, 32}, .mips = all_mips};
            const Floats level(1024, static_cast<float>(index));
            must(device.create_texture("dropped", info, level));
            loaded.push_back(must(must(device.stream_texture("streamed", info, level)).get()));
        }
        ++finished;
    };
    {
        std::vector<std::jthread> threads;
        threads.reserve(textures.size());
        for (auto& loaded : textures) threads.emplace_back(load, std::ref(loaded));
        while (finished < textures.size()) {
            Frame f = gpu().begin_frame();
            const auto values = counting(f, "values", 2);
            f.dispatch(add(), groups(2), {values, 1}).on(Queue::compute);
            ASSERT_THAT(result_of(f, values), ElementsAre(1, 2));
        }
    }
    for (const auto& loaded : textures)
        for (uint index = 0; index < per_thread; index += 5) {
            Frame f = gpu().begin_frame();
            const auto samples = f.buffer<vec4>("samples", 5);
            f.dispatch(probe(), groups(1),
                       {.to = samples,
                        .flat_texture = loaded[index].with(Sampler::nearest_clamp),
                        .at = {0, 0, 1},
                        .lod = 5})
                .on(Queue::compute);
            EXPECT_EQ(result_of(f, samples)[0][0], index);
        }
}

TEST_F(Resources, OneShotCommandsReturnAFence) {
    const auto buffer = must(gpu().create_buffer("buffer", Words{1, 2}));
    const Fence done =
        must(gpu().run([&](VkCommandBuffer commands) { vkCmdFillBuffer(commands, buffer.vk(), 4, 4, 9); }));
    must(done.wait());
    EXPECT_TRUE(done.ready());
    EXPECT_THAT(contents(buffer), ElementsAre(1, 9));
}

TEST_F(Resources, MayOutliveTheirGpu) {
    std::optional<Gpu> own = make_gpu();
    const auto buffer = must(own->create_buffer<uint>("survivor", 1, MemoryKind::upload));
    must(own->upload(buffer, Words{5}));
    own.reset();
    EXPECT_EQ(must(buffer.map())[0], 5U);
}

} // namespace
} // namespace weft::test
