// Roots against shaders, dynamic state against variants, and the cache on disk.
#include "gpu/watched.hpp"

#include <weft/file.hpp>

namespace weft::test {
namespace {

using Pipelines = Watched;

TEST_F(Pipelines, ARootOfAnotherLayoutIsRefused) {
    struct Swapped {
        uint amount;
        Update<uint> values;
    };
    struct Retyped {
        Update<uint> values;
        float amount;
    };
    struct ReadOnly {
        Read<uint> values;
        uint amount;
    };
    struct Widened {
        Update<uvec2> values;
        uint amount;
    };
    struct Longer {
        Update<uint> values;
        uint amount;
        uint more;
    };
    struct Shorter {
        Update<uint> values;
    };
    struct Layered {
        Read<texture2DArray> from;
        Overwrite<image2D> to;
    };
    const auto refused = [](auto made, std::string_view why) {
        return fails(made, ErrorCode::root_mismatch, {".comp'", why});
    };
    EXPECT_TRUE(refused(gpu().compute<Swapped>(shaders::add_comp), "root.values"));
    EXPECT_TRUE(refused(gpu().compute<Retyped>(shaders::add_comp), "root.amount"));
    EXPECT_TRUE(refused(gpu().compute<ReadOnly>(shaders::add_comp), "Update_uint"));
    EXPECT_TRUE(refused(gpu().compute<Widened>(shaders::add_comp), "root.values[] has 4 bytes"));
    EXPECT_TRUE(refused(gpu().compute<Longer>(shaders::add_comp), "goes on in C++"));
    EXPECT_TRUE(refused(gpu().compute<Shorter>(shaders::add_comp), "root.amount"));
    EXPECT_TRUE(refused(gpu().compute<Layered>(shaders::halve_comp), "Read_texture2DArray"));
    EXPECT_TRUE(refused(gpu().compute<NoRoot>(shaders::add_comp), "root.values"));
    EXPECT_TRUE(refused(gpu().compute<AddRoot>(shaders::inline_constants_comp), "one pointer"));
}

TEST_F(Pipelines, AnAccessThatItsFieldDoesNotDeclareIsRefused) {
    EXPECT_TRUE(fails(gpu().compute<MixRoot>(shaders::writes_to_read_comp), ErrorCode::invalid_shader,
                      {"writes through a Read_uint"}));
    EXPECT_TRUE(fails(gpu().compute<MixRoot>(shaders::reads_from_write_comp), ErrorCode::invalid_shader,
                      {"reads through a Write_uint"}));
}

TEST_F(Pipelines, BadCodeIsRefused) {
    const auto code = shaders::add_comp.code;
    const auto refused = [&](const Shader& shader, std::string_view why) {
        return fails(gpu().compute<AddRoot>(shader), ErrorCode::invalid_shader, {shader.name, why});
    };
    EXPECT_TRUE(refused({"shifted", code.subspan(1)}, "not SPIR-V"));
    EXPECT_TRUE(refused({"renamed", code, "other"}, "entry point 'other'"));
    EXPECT_TRUE(refused(shaders::flat_frag, "not a compute shader"));
    EXPECT_TRUE(refused(shaders::own_descriptor_comp, "'bound'"));
    for (std::size_t words = 5; words < code.size(); words += 7)
        EXPECT_TRUE(refused({"cut", code.first(words)}, "cut short"));
}

TEST_F(Pipelines, ConstantsSetValuesAndTheWorkgroupSize) {
    const auto wide = must(gpu().compute<RampRoot>(shaders::ramp_comp, {{0, 4}, {1, 10}}));
    Frame f = gpu().begin_frame();
    const auto values = f.zeroed<uint>("values", 9);
    f.dispatch(wide, threads(5), {values.slice(0, 8), 1, 1});
    EXPECT_THAT(result_of(f, values), ElementsAre(10, 20, 30, 40, 50, 60, 70, 80, 0));
}

TEST_F(Pipelines, CodeInAnotherStyleIsAccepted) {
    Frame f = gpu().begin_frame();
    const auto values = counting(f, "values", 2);
    f.dispatch(must(gpu().compute<AddRoot>(shaders::foreign_comp)), groups(2), {values, 5});
    EXPECT_THAT(result_of(f, values), ElementsAre(10, 11));
}

TEST_F(Pipelines, AShaderIsReplacedUnlessItsRootDiffers) {
    const auto result = [&] {
        Frame f = gpu().begin_frame();
        const auto value = f.zeroed<uint>("value");
        f.dispatch(add(), groups(1), {value, 5});
        return result_of(f, value)[0];
    };
    EXPECT_EQ(result(), 5U);
    EXPECT_TRUE(fails(gpu().replace_shader({shaders::add_comp.name, shaders::mix_comp.code}),
                      ErrorCode::root_mismatch));
    EXPECT_EQ(result(), 5U);
    must(gpu().replace_shader({shaders::add_comp.name, shaders::foreign_comp.code}));
    EXPECT_EQ(result(), 10U);
}

TEST_F(Pipelines, RedundantBindsAndStateAreNotRecorded) {
    const auto first = quad();
    const auto culling = quad({.cull = Cull::back});
    const auto indices = must(gpu().create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
    must(gpu().wait_idle());
    reset_counts();
    Frame f = gpu().begin_frame();
    for (int pass = 0; pass < 3; ++pass) {
        const RasterPass draws =
            f.raster("draws", {.color = {clear(f.image("target", Format::r8, {1, 1}))}}).keep();
        for (int draw = 0; draw < 4; ++draw)
            draws.draw(pass == 2 && draw == 3 ? culling : first, {.indices = indices}, {everywhere});
    }
    gpu().settings().plan.goal = Goal::declared;
    run(std::move(f));
    EXPECT_EQ(calls("vkCmdDrawIndexed"), 12U);
    EXPECT_EQ(calls("vkCmdPushConstants"), 12U);
    EXPECT_EQ(calls("vkCmdSetCullMode"), 2U);
    for (const char* once :
         {"vkCmdBindPipeline", "vkCmdBindDescriptorSets", "vkCmdBindIndexBuffer", "vkCmdSetViewport",
          "vkCmdSetFrontFace", "vkCmdSetDepthCompareOp", "vkCreateGraphicsPipelines"})
        EXPECT_EQ(calls(once), 1U) << once;
}

TEST_F(Pipelines, DynamicStateAndVariantsGiveTheSamePixels) {
    const std::vector<DrawState> states{
        {},
        {.cull = Cull::front},
        {.cull = Cull::front, .front_face = FrontFace::clockwise},
        {.depth_test = Compare::greater},
        {.depth_test = Compare::less, .depth_bias = {.constant = -1000}},
        {.topology = Topology::triangle_strip},
        {.blend = alpha_blend},
        {.blend = Blend{.write_mask = VK_COLOR_COMPONENT_G_BIT}},
        {.polygon = Polygon::line},
        {.polygon = Polygon::line, .line_width = 3},
        {.sample_mask = 0b0101},
        {.alpha_to_coverage = true},
        {.topology = Topology::lines},
        {.topology = Topology::points},
    };
    const auto pictures = [&](std::uint64_t& pipelines) {
        Gpu own = make_gpu();
        auto pipeline =
            must(own.graphics<QuadRoot>({.vertex = shaders::quad_vert, .fragment = shaders::flat_frag}));
        reset_counts();
        Frame f = own.begin_frame();
        const ImageRef all = f.image(
            "all", {.format = Format::rgba8, .extent = {8, 8}, .layers = static_cast<uint>(states.size())});
        for (uint layer = 0; layer < states.size(); ++layer) {
            const auto target = [&](Format format) {
                return f.image("x4", {.format = format, .extent = {8, 8}, .samples = 4});
            };
            pipeline.state = states[layer];
            f.raster("state",
                     {.color = {clear(target(Format::rgba8), {0, 0, 1, 1}).resolve_to(all.layer(layer))},
                      .depth = clear_depth(target(Format::d32f), 0.5F)})
                .draw(pipeline, vertices(6),
                      {.corners = {-0.6F, -0.6F, 0.6F, 0.6F}, .color = {1, 1, 0, 0.5F}, .depth = 0.5F});
        }
        const auto pixels = f.read_back<std::array<uint, 64>>(all);
        must(own.submit(std::move(f)));
        pipelines = calls("vkCreateGraphicsPipelines");
        return must(pixels.get());
    };

    std::uint64_t dynamic_pipelines = 0;
    std::uint64_t variant_pipelines = 0;
    const auto dynamic = pictures(dynamic_pipelines);
    host.adjust_features = [](Features& features) {
        features.remove_extension("VK_EXT_extended_dynamic_state3");
    };
    EXPECT_EQ(pictures(variant_pipelines), dynamic);
    EXPECT_EQ(dynamic_pipelines, 3U); // One for each class of topology.
    EXPECT_EQ(variant_pipelines, 8U);

    for (const std::size_t same : {2, 4}) EXPECT_EQ(dynamic[same], dynamic[0]) << same;
    for (const std::size_t empty : {1, 3}) EXPECT_THAT(dynamic[empty], Each(0xFFFF0000)) << empty;
    for (std::size_t other = 6; other < states.size(); ++other)
        EXPECT_NE(dynamic[other], dynamic[0]) << other;
    EXPECT_NE(dynamic[9], dynamic[8]);
}

TEST_F(Pipelines, AMissingFeatureIsNamed) {
    host.adjust_features = [](Features& features) {
        features.remove_extension("VK_EXT_mesh_shader");
        features.core.wideLines = VK_FALSE;
    };
    EXPECT_TRUE(fails(gpu().graphics<QuadRoot>({.mesh = shaders::quad_mesh}), ErrorCode::missing_feature,
                      {"quad.mesh", "meshShader"}));
    EXPECT_TRUE(fails(quad({.line_width = 2}).prepare({.color = {Format::rgba8}}), ErrorCode::missing_feature,
                      {"wideLines"}));
}

TEST_F(Pipelines, TheCacheIsSavedAndADamagedOneIsIgnored) {
    static std::size_t loaded = 0;
    WEFT_REPLACE(vkCreatePipelineCache, [](VkDevice device, const VkPipelineCacheCreateInfo* info,
                                           const VkAllocationCallbacks* callbacks, VkPipelineCache* cache) {
        loaded = info->initialDataSize;
        return WEFT_REAL(vkCreatePipelineCache)(device, info, callbacks, cache);
    });
    const std::filesystem::path path =
        std::filesystem::path(testing::TempDir()) / ("weft cache " + std::to_string(getpid()));
    options.device.pipeline_cache_path = path.string();
    const auto bytes_loaded = [&] {
        const Gpu own = must(Gpu::create(options));
        must(own.compute<AddRoot>(shaders::add_comp));
        return loaded;
    };
    EXPECT_EQ(bytes_loaded(), 0U);
    const std::string sound = must(read_file(path, 1_GiB));
    EXPECT_GT(bytes_loaded(), 0U);

    const auto flipped = [&](std::size_t index) {
        return std::string(sound).replace(index, 1, 1, static_cast<char>(~sound[index]));
    };
    constexpr std::size_t vendor_at = 24;
    for (const std::string& damaged : {flipped(sound.size() - 1), flipped(vendor_at),
                                       sound.substr(0, sound.size() - 1), std::string("text")}) {
        must(write_file(path, damaged));
        EXPECT_EQ(bytes_loaded(), 0U);
    }
    std::filesystem::remove(path);

    options.device.pipeline_cache_path = (path / "no folder").string();
    EXPECT_TRUE(fails(make_gpu().save_pipeline_cache(), ErrorCode::file_access));
}

} // namespace
} // namespace weft::test
