#include "shaders.hpp"
#include "support/gpu_test.hpp"
#include "wireframe/shaders/solid.h"

#include <weft/wireframe.hpp>

#include <algorithm>
#include <cstring>

namespace weft::test {
namespace {

using Pixels = std::vector<std::uint32_t>;
constexpr std::uint32_t side = 64;
constexpr std::uint32_t white = ~0U;

/// The middle of a pixel.
vec3 at_pixel(int x, int y) {
    return {(x + 0.5) * 2 / side - 1, (y + 0.5) * 2 / side - 1, 0.5};
}

mat4 translation(float x, float y, float z) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

/// Looks along z, and sees from 0.1 to 100.
mat4 perspective(bool reversed) {
    const double scale = reversed ? -0.1 / 99.9 : 100 / 99.9;
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, 1, 0, 0, -scale * (reversed ? 100 : 0.1), 0};
}

std::ptrdiff_t lit(const Pixels& pixels) {
    return std::ranges::count(pixels, white);
}

class Wires : public GpuTest {
protected:
    using Scene = std::function<void(Frame&, WireView)>;

    Wires() {
        host.adjust_features = [](Features& features) { features.core.fillModeNonSolid = VK_FALSE; };
    }

    Pixels render(const Scene& scene, Format format = Format::rgba8) {
        Frame frame = gpu().begin_frame();
        const ImageRef target = frame.image("target", format, {side, side});
        scene(frame, {.target = clear(target)});
        return result_of<std::uint32_t>(frame, target);
    }
    Pixels render(const WireMesh& mesh) {
        return render([&](Frame& frame, const WireView& view) { wireframe().draw(frame, view, {mesh}); });
    }
    Result<Fence> submit(const WireMesh& mesh) {
        Frame frame = gpu().begin_frame();
        wireframe().draw(frame, {.target = clear(frame.image("target", Format::rgba8, {8, 8}))}, {mesh});
        return gpu().submit(std::move(frame));
    }
    Wireframe wireframe() { return must(Wireframe::create(gpu())); }
    template <class T>
    Asset<T> asset(const std::vector<T>& values) {
        return must(gpu().create_asset("values", values));
    }

    const std::vector<vec3> triangle{at_pixel(8, 8), at_pixel(40, 8), at_pixel(8, 40)};
};

TEST_F(Wires, ATriangleIsItsThreeEdges) {
    const Pixels pixels = render({.positions = asset(triangle)});
    for (std::uint32_t step = 9; step < 40; ++step) {
        EXPECT_EQ(pixels[8 * side + step], white);
        EXPECT_EQ(pixels[step * side + 8], white);
        EXPECT_EQ(pixels[step * side + 48 - step], white);
    }
    EXPECT_NEAR(static_cast<double>(lit(pixels)), 96, 3);
}

TEST_F(Wires, EveryLayoutGivesTheSameLines) {
    const Pixels expected = render({.positions = asset(triangle)});
    const auto shorts = asset<std::uint16_t>({9, 9, 9, 5, 6, 7, 9});
    EXPECT_EQ(render({.positions = asset(triangle), .indices = shorts, .range = {3, 3}, .base_vertex = -5}),
              expected);

    std::vector<std::byte> packed(3 + 3 * 17);
    for (std::size_t index = 0; index < 3; ++index)
        std::memcpy(&packed[3 + index * 17], &triangle[index], 12);
    const auto with_stray_index = asset<std::uint32_t>({0, 1, 2, 0, 1, 1U << 30});
    EXPECT_EQ(render({.positions = asset(packed), .offset = 3, .stride = 17, .indices = with_stray_index}),
              expected);

    const auto from_the_frame = [&](Frame& frame, const WireView& view) {
        const auto positions = frame.buffer<vec3>("positions", 3);
        frame.copy(frame.data(triangle), positions);
        wireframe().draw(
            frame, view,
            {{.positions = positions, .indices = frame.data(std::array<std::uint16_t, 3>{0, 1, 2})}});
    };
    EXPECT_EQ(render(from_the_frame), expected);
}

TEST_F(Wires, InstancesApplyAfterTheTransform) {
    const mat4 mirror{-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const Pixels pixels = render({.positions = asset(triangle),
                                  .transform = translation(-0.125F, 0.5F, 0),
                                  .instances = asset<mat4>({identity_matrix, mirror})});
    EXPECT_EQ(pixels[40 * side + 4], white);
    EXPECT_EQ(pixels[40 * side + 59], white);
    EXPECT_EQ(pixels[40 * side + 8], 0);
}

TEST_F(Wires, DepthHidesWhatIsBehindButNotWhatIsOnASurface) {
    // A floor at a grazing angle, with a second one under it.
    std::vector<vec3> floor;
    for (const int z : {1, 2, 3, 4, 5})
        for (const int x : {-2, -1, 0, 1})
            for (const int corner : {0, 1, 2, 2, 1, 3})
                floor.emplace_back(x + corner % 2, 0.7, z + corner / 2);
    const auto positions = asset(floor);
    const auto solid = must(gpu().graphics<SolidRoot>({.vertex = shaders::solid_vert}));
    const WireMesh on_surface{.positions = positions};
    const WireMesh behind{.positions = positions, .range = {0, 48}, .transform = translation(0, 1.5F, 3)};
    DebugLines lines;
    lines.line({-1.3, 0.7, 1.5}, {1.2, 0.7, 3.1}, {1, 1, 1, 1});

    const auto picture = [&](Format depth, bool reversed, List<WireMesh> meshes) {
        return render([&](Frame& frame, WireView view) {
            view.world_to_clip = perspective(reversed);
            view.reversed_depth = reversed;
            if (depth != Format::undefined) {
                view.depth = frame.image("depth", depth, {side, side});
                auto pipeline = solid;
                pipeline.state.depth_test = reversed ? Compare::greater : Compare::less;
                frame.raster("solid", {.depth = clear_depth(view.depth, reversed ? 0 : 1)})
                    .draw(pipeline, vertices(120), {positions, view.world_to_clip});
            }
            wireframe().draw(frame, view, meshes, lines);
        });
    };
    const Pixels expected = picture(Format::undefined, false, {on_surface});
    EXPECT_GT(lit(expected), 200);
    EXPECT_GT(lit(picture(Format::undefined, false, {on_surface, behind})), lit(expected) + 20);
    for (const Format depth : {Format::d16, Format::d32f})
        for (const bool reversed : {false, true})
            EXPECT_EQ(picture(depth, reversed, {on_surface, behind}), expected) << reversed;
}

TEST_F(Wires, ABoxHasTwelveEdgesAndOneColourOnAnyTarget) {
    DebugLines lines;
    lines.box(at_pixel(8, 8), at_pixel(24, 24), {1, 0.2159, 0, 1}, translation(0.5F, 0, 0));
    EXPECT_EQ(lines.lines().size(), 12);
    for (const Format format : {Format::rgba8, Format::rgba8_srgb}) {
        const Pixels pixels = render(
            [&](Frame& frame, const WireView& view) { wireframe().draw(frame, view, {}, lines); }, format);
        for (const std::uint32_t edge : {8 * side + 32, 24 * side + 32, 16 * side + 24, 16 * side + 40})
            EXPECT_EQ(pixels[edge], 0xFF0080FF);
        EXPECT_EQ(pixels[16 * side + 32], 0);
    }
}

TEST_F(Wires, MistakesFailTheFrame) {
    const auto positions = asset(triangle);
    EXPECT_TRUE(fails(submit({}), ErrorCode::invalid_argument, {"no positions"}));
    EXPECT_TRUE(
        fails(submit({.positions = positions, .stride = 4}), ErrorCode::invalid_argument, {"stride"}));
    EXPECT_TRUE(fails(submit({positions, 0, 0, positions}), ErrorCode::invalid_argument, {"index"}));
    EXPECT_TRUE(fails(submit({.positions = positions, .instances = positions}), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails(submit({.positions = positions, .range = {1, 3}}), ErrorCode::out_of_range));
}

} // namespace
} // namespace weft::test
