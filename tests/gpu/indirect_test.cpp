// Work whose arguments and roots are in buffers, mesh shaders and vertex pulling.
#include "gpu/scene.hpp"

namespace weft::test {
namespace {

class Indirect : public Scene {
protected:
    static constexpr std::array<QuadRoot, 2> halves{{{left_half, grey(1)}, {right_half, grey(2)}}};

    /// The two pixels that one draw leaves.
    Floats drawn(const Graphics<QuadRoot>& pipeline, const std::function<IndirectDraw(Frame&)>& what) {
        Frame f = gpu().begin_frame();
        const ImageRef target = f.image("target", Format::r32f, {2, 1});
        const IndirectDraw draw = what(f);
        f.raster("draw", {.color = {clear(target)}}).draw(pipeline, draw, f.data(halves));
        return result_of<float>(f, target);
    }
};

TEST_F(Indirect, EachDrawPicksItsRoot) {
    static constexpr std::array<DrawArguments, 2> plain{{{6}, {6}}};
    static constexpr std::array<IndexedDrawArguments, 2> indexed{{{6}, {6}}};
    const auto indices = must(gpu().create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
    EXPECT_THAT(drawn(quad(), [](Frame& f) { return indirect(f.data(plain)); }), ElementsAre(1, 2));
    EXPECT_THAT(drawn(quad(), [&](Frame& f) { return indirect(f.data(plain), counting(f, "one", 1, 1)); }),
                ElementsAre(1, 0));
    EXPECT_THAT(drawn(quad(), [&](Frame& f) { return indirect(indices, f.data(indexed)); }),
                ElementsAre(1, 2));
    EXPECT_THAT(
        drawn(quad(),
              [&](Frame& f) { return indirect(indices, f.data(indexed), counting(f, "many", 1, 9)); }),
        ElementsAre(1, 2));
}

TEST_F(Indirect, MeshTasksAreDrawnDirectlyAndIndirectly) {
    static constexpr std::array<GroupArguments, 2> tasks{};
    const auto meshes =
        must(gpu().graphics<QuadRoot>({.mesh = shaders::quad_mesh, .fragment = shaders::flat_frag}));
    EXPECT_THAT(drawn(meshes, [](Frame& f) { return indirect(f.data(tasks)); }), ElementsAre(1, 2));
    EXPECT_THAT(drawn(meshes, [&](Frame& f) { return indirect(f.data(tasks), counting(f, "one", 1, 1)); }),
                ElementsAre(1, 0));

    const auto with_task = must(gpu().graphics<QuadRoot>(
        {.task = shaders::quad_task, .mesh = shaders::after_task_mesh, .fragment = shaders::flat_frag}));
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {3, 1});
    f.raster("mixed", {.color = {clear(target)}})
        .draw(quad(), vertices(6), {everywhere, grey(1)})
        .draw(with_task, groups(1), {.corners = {-1, -1, -0.4F, 1}, .color = grey(2)})
        .draw(with_task, groups(1), {.corners = everywhere, .color = grey(3), .depth = 1})
        .draw(quad(), vertices(6), {{0.4F, -1, 1, 1}, grey(4)});
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(2, 1, 4));
}

TEST_F(Indirect, ComputeWritesArgumentsAndRootsThatTwoPassesDraw) {
    const auto emit = must(gpu().compute<EmitRoot>(shaders::emit_comp));
    const auto indices = must(gpu().create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
    for (const Words& visible :
         {Words{1, 0, 1, 1}, Words{0, 1, 0, 0}, Words{0, 1, 1, 0}, Words{1, 1, 0, 1}}) {
        Frame f = gpu().begin_frame();
        const auto tint = f.buffer<vec4>("tint");
        const auto draws = f.buffer<IndexedDrawArguments>("draws", 4);
        const auto quads = f.buffer<QuadRoot>("quads", 4);
        const auto count = f.zeroed<uint>("count");
        f.fill(tint, 0);
        f.dispatch(emit, groups(4), {f.data(visible), tint, draws, quads, count, 4}).on(Queue::compute);
        f.copy(f.data(std::array{grey(10)}), tint); // Later than the roots that point to it.
        const ImageRef target = f.image("target", {.format = Format::r32f, .extent = {4, 1}, .layers = 2});
        for (uint layer = 0; layer < 2; ++layer)
            f.raster("scene", {.color = {clear(target.layer(layer))}})
                .draw(quad(), indirect(indices, draws, count), quads)
                .reads(tint);

        const Floats pixels = result_of<float>(f, target);
        for (uint pixel = 0; pixel < 8; ++pixel)
            EXPECT_EQ(pixels[pixel], visible[pixel % 4] * (pixel % 4 + 1) * 10);
    }
    EXPECT_TRUE(report().plan_was_cached);
}

TEST_F(Indirect, ADispatchTakesItsSizeAndRootFromBuffers) {
    Frame f = gpu().begin_frame();
    const auto size = f.buffer<GroupArguments>("size");
    f.dispatch(ramp(), groups(3), {size.as<uint>(), 1, 0});
    f.dispatch(add(), groups(1), {size.as<uint>(), 2});
    const auto values = f.zeroed<uint>("values", 4);
    f.dispatch(add(), size, f.data(std::array{AddRoot{values, 5}}));
    EXPECT_THAT(result_of(f, values), ElementsAre(5, 5, 5, 0));
}

class Pulling : public Scene {
protected:
    /// Elements 1 and 0, by 16-bit indices with a base.
    template <class T, std::size_t Count>
    std::vector<vec4> pulled(const std::array<T, Count>& bytes, uint type, uint components, uint offset,
                             uint stride) {
        if (!pull_) pull_ = must(gpu().compute<PullRoot>(shaders::pull_comp));
        Frame f = gpu().begin_frame();
        const auto to = f.buffer<vec4>("to", 2);
        const Attribute indices{f.data(std::array<std::uint16_t, 4>{0, 8, 7}).as<uint>(), 2, 2, vertex_uint16,
                                1};
        f.dispatch(pull_, groups(2),
                   {{f.data(bytes).template as<uint>(), offset, stride, type, components}, indices, to, -7});
        return result_of(f, to);
    }

private:
    Compute<PullRoot> pull_;
};

TEST_F(Pulling, EveryTypeIsConvertedAsVertexInputWould) {
    using U8 = std::array<std::uint8_t, 8>;
    using U16 = std::array<std::uint16_t, 6>;
    EXPECT_THAT(pulled(std::array<float, 8>{9, 1, 2, 3, 9, 4, 5, 6}, vertex_float32, 3, 4, 16),
                ElementsAre(vec4{4, 5, 6, 1}, vec4{1, 2, 3, 1}));
    EXPECT_THAT(pulled(std::array<uint, 2>{70000, 5}, vertex_uint32, 1, 0, 4),
                ElementsAre(vec4{5, 0, 0, 1}, vec4{70000, 0, 0, 1}));
    EXPECT_THAT(pulled(U16{0, 0x3C00, 0xC000, 0x3800, 0x4400}, vertex_float16, 2, 2, 4),
                ElementsAre(vec4{0.5F, 4, 0, 1}, vec4{1, -2, 0, 1}));
    EXPECT_THAT(pulled(U16{0, 0xFFFF, 0, 0xFFFF, 0, 0}, vertex_unorm16, 3, 0, 6),
                ElementsAre(vec4{1, 0, 0, 1}, vec4{0, 1, 0, 1}));
    EXPECT_THAT(pulled(U16{0x8000, 0x7FFF}, vertex_snorm16, 1, 0, 2),
                ElementsAre(vec4{1, 0, 0, 1}, vec4{-1, 0, 0, 1}));
    EXPECT_THAT(pulled(U8{9, 255, 0, 0, 0, 255, 255}, vertex_unorm8, 3, 1, 3),
                ElementsAre(vec4{0, 1, 1, 1}, vec4{1, 0, 0, 1}));
    EXPECT_THAT(pulled(U8{0x80, 0x7F, 0, 0x81}, vertex_snorm8, 2, 0, 2),
                ElementsAre(vec4{0, -1, 0, 1}, vec4{-1, 1, 0, 1}));
    EXPECT_THAT(pulled(U8{1, 2, 3, 4, 5, 6, 7, 8}, vertex_uint8, 4, 0, 4),
                ElementsAre(vec4{5, 6, 7, 8}, vec4{1, 2, 3, 4}));
    EXPECT_THAT(pulled(std::array<uint, 2>{0x3FF, 0xC00FFC00}, vertex_unorm10, 4, 0, 4),
                ElementsAre(vec4{0, 1, 0, 1}, vec4{1, 0, 0, 0}));
    EXPECT_THAT(pulled(std::array<uint, 2>{0x1FF, 0x60000000}, vertex_snorm10, 4, 0, 4),
                ElementsAre(vec4{0, 0, -1, 1}, vec4{1, 0, 0, 0}));
}

} // namespace
} // namespace weft::test
