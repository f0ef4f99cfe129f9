// Order, culling, hazards and transfers.
#include "gpu/scene.hpp"

namespace weft::test {
namespace {

using Graph = Scene;

TEST_F(Graph, ThreeDispatchesEachAddOne) {
    Frame f = gpu().begin_frame();
    const auto counter = f.zeroed<uint>("counter");
    for (int pass = 0; pass < 3; ++pass) f.dispatch(add(), groups(1), {counter, 1});
    EXPECT_THAT(result_of(f, counter), ElementsAre(3));
}

TEST_F(Graph, PassesThatNothingNeedsAreCulled) {
    Frame f = gpu().begin_frame();
    const auto unread = counting(f, "unread", 4);
    f.dispatch(add(), groups(4), {unread, 1});
    const auto kept = counting(f, "kept", 4);
    f.dispatch(add(), groups(4), {kept, 1}).keep();
    const auto result = counting(f, "overwritten", 2);
    f.dispatch(ramp(), groups(2), {result, 7, 1});
    EXPECT_THAT(result_of(f, result), ElementsAre(7, 8));
    EXPECT_EQ(report().culled_passes, 3U);
    EXPECT_EQ(report().passes, 4U);
}

TEST_F(Graph, APartialWriteKeepsEarlierWriters) {
    Frame f = gpu().begin_frame();
    const auto values = counting(f, "values", 4, 10);
    f.dispatch(mix(), groups(2), {.to = values});
    EXPECT_THAT(result_of(f, values), ElementsAre(0, 0, 12, 13));
}

TEST_F(Graph, IndependentPassesShareABatch) {
    gpu().settings().plan.goal = Goal::fastest;
    Frame f = gpu().begin_frame();
    const auto a = counting(f, "a", 3, 1);
    f.dispatch(add(), groups(3), {a, 1});
    const auto b = counting(f, "b", 3, 10);
    f.dispatch(add(), groups(3), {b, 1});
    const auto sum = f.buffer<uint>("sum", 3);
    f.dispatch(mix(), groups(3), {a, b, sum});
    EXPECT_THAT(result_of(f, sum), ElementsAre(17, 21, 25));
    EXPECT_EQ(last_plan().batches.size(), 4U);
}

TEST_F(Graph, OverlappingCopiesAreOrderedAndDisjointOnesAreNot) {
    const auto copy_two = [&](std::size_t second_at) {
        Frame f = gpu().begin_frame();
        const auto target = f.buffer<uint>("target", second_at + 2);
        f.copy(f.data(Words{1, 2}), target.slice(0, 2));
        f.copy(f.data(Words{3, 4}), target.slice(second_at, 2));
        return result_of(f, target);
    };
    EXPECT_THAT(copy_two(1), ElementsAre(1, 3, 4));
    EXPECT_EQ(last_plan().batches.size(), 3U);
    EXPECT_THAT(copy_two(2), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(last_plan().batches.size(), 2U);
}

TEST_F(Graph, AFillWaitsForEarlierReadsThatLeftNothingToFlush) {
    constexpr uint count = 3072;
    gpu().settings().plan.goal = Goal::declared;
    const auto source = must(gpu().create_buffer("source", Words(count, 1)));
    const auto copy = must(gpu().create_buffer<uint>("copy", count, MemoryKind::readback));
    Frame f = gpu().begin_frame();
    f.dispatch(mix(), groups(count), {.b = f.import(source), .to = f.import(copy)});
    f.fill(f.buffer<uint>("unrelated", count), 0).keep();
    f.fill(f.import(source), 2);
    run(std::move(f));
    EXPECT_EQ(std::ranges::count(must(copy.map()), 1), count);
}

TEST_F(Graph, EachMipReadsTheOneBefore) {
    Frame f = gpu().begin_frame();
    const ImageRef pyramid = f.image("pyramid", {.format = Format::r32f, .extent = {4, 4}, .mips = all_mips});
    Floats texels(16);
    texels[5] = 32;
    f.copy(f.data(texels), pyramid.mip(0));
    for (uint mip = 1; mip < 3; ++mip)
        f.dispatch(halve(), threads(pyramid.mip(mip).extent()), {pyramid.mip(mip - 1), pyramid.mip(mip)});
    EXPECT_THAT(result_of<float>(f, pyramid.mip(2)), ElementsAre(2));
}

TEST_F(Graph, LayersAreIndependent) {
    Frame f = gpu().begin_frame();
    const ImageRef layers = f.image("layers", {.format = Format::r32f, .layers = 3});
    for (uint layer = 0; layer < 3; ++layer)
        f.dispatch(paint(), groups(1), {layers.layer(layer), grey(static_cast<float>(layer))});
    EXPECT_THAT(result_of<float>(f, layers.layers({1})), ElementsAre(1, 2));
    EXPECT_EQ(report().culled_passes, 1U);
    EXPECT_EQ(last_plan().batches.size(), 2U);
}

TEST_F(Graph, ReadsInTwoStagesFallBetweenTwoWrites) {
    Frame f = gpu().begin_frame();
    const ImageRef source = f.image("source", {.format = Format::r32f, .extent = {2, 2}, .mips = 2});
    f.clear(source, {.color = {5}});
    const ImageRef drawn = f.image("drawn", Format::r32f, {1, 1});
    f.fullscreen(show(), drawn, {source.with(Sampler::nearest_clamp), ones});
    const ImageRef computed = f.image("computed", Format::r32f, {1, 1});
    f.dispatch(halve(), groups(1), {source, computed});
    f.dispatch(paint(), groups(1), {source.mip(0), grey(9)});
    const auto from_fragment = f.read_back<float>(drawn);
    const auto from_compute = f.read_back<float>(computed);
    EXPECT_THAT(result_of<float>(f, source), Each(9));
    EXPECT_THAT(must(from_fragment.get()), ElementsAre(5));
    EXPECT_THAT(must(from_compute.get()), ElementsAre(5));
}

TEST_F(Graph, ClearsHoldAnyValueOfTheFormat) {
    Frame f = gpu().begin_frame();
    const ImageRef ids = f.image("ids", Format::r32u, {1, 1});
    const ImageRef offsets = f.image("offsets", Format::r32i, {1, 1});
    const ImageRef depth = f.image("depth", Format::d32f, {1, 1});
    f.clear(ids, {.color = {0xFFFFFFFE}});
    f.clear(offsets, {.color = {-7}});
    f.clear(depth, {.depth = 0.25F});
    const auto id = f.read_back<uint>(ids);
    const auto offset = f.read_back<int>(offsets);
    EXPECT_THAT(result_of<float>(f, depth), ElementsAre(0.25F));
    EXPECT_THAT(must(id.get()), ElementsAre(0xFFFFFFFE));
    EXPECT_THAT(must(offset.get()), ElementsAre(-7));
}

TEST_F(Graph, ABoxIsCopiedIntoWhatIsThere) {
    Frame f = gpu().begin_frame();
    const ImageRef from = f.image("from", Format::r32f, {3, 1});
    f.copy(f.data(Floats{1, 2, 3}), from);
    const ImageRef to = painted(f, "to", {4, 1}, 9);
    f.copy(from, to, {.offset = {1}}, {2});
    EXPECT_THAT(result_of<float>(f, to), ElementsAre(9, 9, 2, 3));
}

TEST_F(Graph, BlitsScaleAndConvertAndMakeMips) {
    Frame f = gpu().begin_frame();
    const ImageRef small = f.image("small", Format::r8, {2, 1});
    f.copy(f.data(std::array<std::uint8_t, 2>{0, 255}), small);
    const ImageInfo info{.format = Format::r16f, .extent = {4, 2}, .mips = all_mips};
    const ImageRef large = f.image("large", info);
    f.blit(small, large.mip(0), Filter::nearest);
    f.generate_mips(large);
    const ImageRef twin = f.image("twin", info);
    f.copy(large, twin);
    const ImageRef mean = f.image("mean", Format::r32f, {1, 1});
    f.blit(twin.mip(2), mean);
    EXPECT_THAT(result_of<float>(f, mean), ElementsAre(0.5F));
}

TEST_F(Graph, AnImageIsSeenInAnotherFormat) {
    Frame f = gpu().begin_frame();
    const ImageRef image = f.image("image", Format::rgba8_srgb, {1, 1});
    f.dispatch(paint(), groups(1), {image.as(Format::rgba8), grey(188 / 255.F)});
    EXPECT_NEAR(probed(f, {.flat_texture = image})[0][0], 0.503, 0.005);
}

TEST_F(Graph, DataIsACopyOfTheValuesAsTheyWere) {
    Frame f = gpu().begin_frame();
    const auto results = f.buffer<uint>("results", 2);
    Words value{1};
    f.dispatch(mix(), groups(1), {.b = f.data(value), .to = results.slice(0, 1)});
    value[0] = 2;
    f.dispatch(mix(), groups(1), {.b = f.data(value), .to = results.slice(1, 1)});
    EXPECT_THAT(result_of(f, results), ElementsAre(1, 2));
}

TEST_F(Graph, AListInDataDeclaresWhatItNames) {
    const Texture white = must(gpu().create_texture("white", {Format::r32f}, Floats{1}));
    Frame f = gpu().begin_frame();
    const auto nearest = [&](std::string_view name, float level) {
        return painted(f, name, {2, 2}, level).with(Sampler::nearest_clamp);
    };
    const std::vector<Material> materials{{nearest("left out", 3), {}, 1},
                                          {nearest("a", 2), counting(f, "extra", 1, 100), 2},
                                          {white.with(Sampler::nearest_clamp), f.data(Words{20}), 5}};
    const auto colors = f.buffer<vec4>("colors", 2);
    f.dispatch(list(), groups(2), {f.data(materials).slice(1, 2), colors});
    const auto seen = result_of(f, colors);
    EXPECT_EQ(seen[0][0], 104);
    EXPECT_EQ(seen[1][0], 25);
    EXPECT_EQ(report().culled_passes, 1U);
}

TEST_F(Graph, AFrameWithNothingToDoStillHasAFence) {
    const Fence fence = must(gpu().submit(gpu().begin_frame()));
    must(fence.wait());
    EXPECT_TRUE(fence.ready());
    EXPECT_EQ(report().passes, 0U);
}

} // namespace
} // namespace weft::test
