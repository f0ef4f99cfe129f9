// Attachments, load and store operations, and kinds of draw.
#include "gpu/scene.hpp"
#include "support/driver.hpp"

namespace weft::test {
namespace {

using Raster = Scene;

TEST_F(Raster, DrawsKeepTheirOrderAndTheirOwnRoots) {
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {4, 1});
    f.raster("draws", {.color = {clear(target, {9})}})
        .draw(quad(), vertices(6), {.corners = left_half, .color = grey(1)})
        .draw(quad(), vertices(6), {.corners = {-0.5F, -1, 0.5F, 1}, .color = grey(2)});
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(1, 2, 2, 9));
}

TEST_F(Raster, FullscreenHasTheTopLeftAtZero) {
    const Texture texture = must(gpu().create_texture("four", {Format::r32f, {2, 2}}, Floats{1, 2, 3, 4}));
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {2, 2});
    f.fullscreen(show(), target, {texture.with(Sampler::nearest_clamp), grey(10)});
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(10, 20, 30, 40));
}

TEST_F(Raster, SceneThenInterfaceOnOneImportShareAScope) {
    const Image screen = must(gpu().create_image("screen", {Format::r32f, {2, 1}}));
    Frame f = gpu().begin_frame();
    const ImageRef target = f.import(screen);
    f.raster("scene", {.color = {clear(target)}}).draw(quad(), vertices(6), {left_half, grey(1)});
    f.raster("interface", {.color = {target}}).draw(quad(), vertices(6), {right_half, grey(2)});
    run(std::move(f));
    EXPECT_TRUE(last_plan().steps[1].continues_rendering);

    Frame next = gpu().begin_frame();
    EXPECT_THAT(result_of<float>(next, next.import(screen)), ElementsAre(1, 2));
}

TEST_F(Raster, PassesMayBeFilledInTurns) {
    Frame f = gpu().begin_frame();
    const ImageRef a = f.image("a", Format::r32f, {1, 1});
    const ImageRef b = f.image("b", Format::r32f, {1, 1});
    const auto tint = f.buffer<vec4>("tint");
    f.copy(f.data(std::array{grey(2)}), tint);
    const RasterPass first = f.raster("first", {.color = {clear(a)}});
    const RasterPass second = f.raster("second", {.color = {clear(b)}});
    for (int draw = 1; draw <= 100; ++draw) {
        first.draw(quad(), vertices(6), {everywhere, grey(static_cast<float>(draw)), tint});
        second.draw(quad(), vertices(6), {everywhere, grey(static_cast<float>(-draw)), tint});
    }
    const auto other = f.read_back<float>(a);
    EXPECT_THAT(result_of<float>(f, b), ElementsAre(-200));
    EXPECT_THAT(must(other.get()), ElementsAre(200));
    EXPECT_EQ(report().planned->description.passes[plan::PassId{1}].use_count, 2U);
}

TEST_F(Raster, FiftyThousandDrawsOfAssetsAddNoUse) {
    const auto tints = must(gpu().create_asset("tints", std::vector<vec4>(50'000, grey(3))));
    const auto indices = must(gpu().create_asset("indices", std::array<std::uint16_t, 6>{0, 1, 2, 3, 4, 5}));
    const auto pipeline = quad();
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {1, 1});
    const RasterPass pass = f.raster("many", {.color = {clear(target)}});
    for (std::size_t draw = 0; draw < tints.size(); ++draw)
        pass.draw(pipeline, {.indices = indices}, {everywhere, ones, tints.from(draw)});
    f.clear(target); // Culls the draws, which validation would take long over.
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(0));
    EXPECT_EQ(report().planned->description.passes[plan::PassId{0}].use_count, 1U);
}

TEST_F(Raster, LoadStoreAndUsageAreInferred) {
    const Driver driver;
    static std::vector<std::pair<VkAttachmentLoadOp, VkAttachmentStoreOp>> operations;
    static VkImageUsageFlags depth_usage = 0;
    operations.clear();
    WEFT_REPLACE(vkCmdBeginRendering, [](VkCommandBuffer commands, const VkRenderingInfo* info) {
        for (const auto* target : {info->pColorAttachments, info->pDepthAttachment})
            if (target) operations.emplace_back(target->loadOp, target->storeOp);
        WEFT_REAL(vkCmdBeginRendering)(commands, info);
    });
    WEFT_REPLACE(vkCreateImage, [](VkDevice device, const VkImageCreateInfo* info,
                                   const VkAllocationCallbacks* callbacks, VkImage* image) {
        if (info->format == VK_FORMAT_D32_SFLOAT) depth_usage = info->usage;
        return WEFT_REAL(vkCreateImage)(device, info, callbacks, image);
    });
    options.device.loader = Driver::loader();
    Gpu own = make_gpu();
    const auto shown = must(own.fullscreen<ShowRoot>(shaders::show_frag));
    const Image exported = must(own.create_image("exported", {Format::rgba8, {4, 4}}));

    Frame f = own.begin_frame();
    const ImageRef color = f.image("color", Format::rgba8, {4, 4});
    const ImageRef depth = f.image("depth", Format::d32f, {4, 4});
    f.fullscreen(shown, color, {});
    f.raster("over", {.color = {color}, .depth = clear(depth)});
    f.fullscreen(shown, f.image("culled", Format::rgba8, {4, 4}), {depth});
    f.fullscreen(shown, discard(f.import(exported)), {color});
    must(own.submit(std::move(f)));

    using testing::Pair;
    EXPECT_THAT(operations, ElementsAre(Pair(VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_STORE),
                                        Pair(VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_STORE_OP_STORE),
                                        Pair(VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE),
                                        Pair(VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_STORE)));
    EXPECT_EQ(depth_usage, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

TEST_F(Raster, SeveralTargetsEachHaveTheirBlend) {
    const auto pipeline = must(gpu().graphics<QuadRoot>(
        {.vertex = shaders::quad_vert,
         .fragment = shaders::three_targets_frag,
         .state = {.blend = {additive_blend, Blend{{Factor::target, Factor::zero}}, additive_blend}}}));
    Frame f = gpu().begin_frame();
    const ImageRef added = f.image("added", Format::r32f, {1, 1});
    const ImageRef multiplied = f.image("multiplied", Format::r32f, {1, 1});
    const ImageRef ids = f.image("ids", Format::r32u, {1, 1});
    f.raster("three", {.color = {clear(added, {10}), clear(multiplied, {10}), clear(ids, {10})}})
        .draw(pipeline, vertices(6), {everywhere, grey(3)});
    const auto first = f.read_back<float>(added);
    const auto second = f.read_back<float>(multiplied);
    EXPECT_THAT(result_of<uint>(f, ids), ElementsAre(300));
    EXPECT_THAT(must(first.get()), ElementsAre(13));
    EXPECT_THAT(must(second.get()), ElementsAre(60));
}

TEST_F(Raster, ReadOnlyDepthIsTestedAndSampledButNotWritten) {
    Frame f = gpu().begin_frame();
    const ImageRef depth = f.image("depth", Format::d32f, {2, 1});
    const ImageRef color = f.image("color", Format::r32f, {2, 1});
    f.raster("prepass", {.depth = clear(depth)})
        .draw(must(gpu().graphics<QuadRoot>({.vertex = shaders::quad_vert})), vertices(6),
              {.corners = left_half, .depth = 0.25F});
    f.raster("shade", {.color = {clear(color)}, .depth = read_only(depth)})
        .draw(quad(), vertices(6), {.corners = everywhere, .color = grey(7), .depth = 0.5F})
        .draw(must(gpu().fullscreen<ShowRoot>(shaders::show_frag,
                                              {.depth_test = Compare::always, .blend = additive_blend})),
              {depth.with(Sampler::nearest_clamp), ones});
    const auto depths = f.read_back<float>(depth);
    EXPECT_THAT(result_of<float>(f, color), ElementsAre(0.25F, 8));
    EXPECT_THAT(must(depths.get()), ElementsAre(0.25F, 1));
}

TEST_F(Raster, StencilMasksLaterPassesAndCanBeRead) {
    Frame f = gpu().begin_frame();
    const ImageRef stencil = f.image("stencil", Format::d32f_s8, {2, 1});
    const ImageRef color = f.image("color", Format::r32f, {2, 1});
    f.raster("mark", {.depth = clear_depth(stencil, 1, 2)})
        .draw(must(gpu().graphics<QuadRoot>(
                  {.vertex = shaders::quad_vert,
                   .state = {.stencil = {.pass = StencilOp::replace, .reference = 5}}})),
              vertices(6), {.corners = left_half, .depth = 0.5F});
    f.raster("masked", {.color = {clear(color)}, .depth = read_only(stencil)})
        .draw(quad({.stencil = {.compare = Compare::equal, .pass = StencilOp::zero, .reference = 5}}),
              vertices(6), {everywhere, ones});
    const auto colors = f.read_back<float>(color);
    EXPECT_EQ(probed(f, {.integers = stencil})[4][0], 5);
    EXPECT_THAT(must(colors.get()), ElementsAre(1, 0));
}

TEST_F(Raster, ColorAndDepthAreResolvedAndThenSampled) {
    Frame f = gpu().begin_frame();
    const auto target = [&](std::string_view name, Format format, uint samples) {
        return f.image(name, {.format = format, .samples = samples});
    };
    const ImageRef color = target("color", Format::r16f, 1);
    const ImageRef depth = target("depth", Format::d32f, 1);
    f.raster("msaa", {.color = {clear(target("color x4", Format::r16f, 4)).resolve_to(color)},
                      .depth = clear(target("depth x4", Format::d32f, 4)).resolve_to(depth)})
        .draw(quad(), vertices(6), {.corners = left_half, .color = ones, .depth = 0.25F});
    const ImageRef both = f.image("both", {.format = Format::r32f, .layers = 2});
    f.fullscreen(show(), both.layer(0), {color, ones});
    f.fullscreen(show(), both.layer(1), {depth.with(Sampler::nearest_clamp), ones});
    EXPECT_THAT(result_of<float>(f, both), ElementsAre(0.5F, 0.25F));
}

TEST_F(Raster, LayersAreChosenByTheShaderOrByViews) {
    const auto pipeline = [&](const Shader& vertex) {
        return must(gpu().graphics<QuadRoot>({.vertex = vertex, .fragment = shaders::flat_frag}));
    };
    Frame f = gpu().begin_frame();
    const ImageRef layers = f.image("layers", {.format = Format::r32f, .layers = 6});
    f.clear(layers, {.color = {-1}});
    f.raster("layered", {.color = {clear(layers.layers({0, 3}))}})
        .draw(pipeline(shaders::layered_vert), vertices(6, 2), {everywhere, ones});
    f.raster("views", {.color = {clear(layers.layers({3, 3}))}, .view_mask = 0b101})
        .draw(pipeline(shaders::multiview_vert), vertices(6), {everywhere, grey(10)});
    EXPECT_THAT(result_of<float>(f, layers), ElementsAre(1, 2, 0, 10, -1, 30));
}

TEST_F(Raster, ViewportAndScissorLastUntilTheEndOfTheirPass) {
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {4, 1});
    const auto adding = quad({.blend = additive_blend});
    f.raster("clipped", {.color = {clear(target)}})
        .viewport({0, 0, 3, 1, 0, 1})
        .scissor({.x = 1, .y = -5, .width = 100, .height = 100})
        .draw(adding, vertices(6), {everywhere, ones});
    f.raster("whole", {.color = {target}}).draw(adding, vertices(6), {everywhere, grey(10)});
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(10, 11, 11, 10));
}

TEST_F(Raster, IndicesComeFromAssetsDataAndTransients) {
    const auto asset =
        must(gpu().create_asset("indices", std::array<std::uint16_t, 8>{9, 9, 10, 11, 12, 13, 14, 15}));
    const auto adding = quad({.blend = additive_blend});
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {2, 2});
    const auto computed = counting(f, "computed", 6);
    f.raster("indexed", {.color = {clear(target)}})
        .draw(adding, {.indices = asset, .first = 2, .base_vertex = -10}, {everywhere, grey(1)})
        .draw(adding, {.indices = f.data(Words{0, 1, 2, 3, 4, 5})}, {everywhere, grey(10)})
        .draw(adding, {.indices = computed, .instances = 2}, {everywhere, grey(100)});
    EXPECT_THAT(result_of<float>(f, target), Each(211));
}

} // namespace
} // namespace weft::test
