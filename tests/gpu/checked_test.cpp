#include "gpu/scene.hpp"

#include <cstdlib>
#include <set>

namespace weft::test {
namespace {

class Checked : public Scene {
protected:
    Checked() { options.device.check_seed = 1; }

    /// A frame whose pass "shade" samples "secret" through a table that the GPU wrote.
    Result<Fence> shade_through_a_table(bool declared, const Fence& gate = {}) {
        const auto smuggle = must(gpu().compute<SmuggleRoot>(shaders::smuggle_comp));
        Frame f = gpu().begin_frame();
        const ImageRef secret = painted(f, "secret", {2, 2}, 3).with(Sampler::nearest_clamp);
        const auto table = f.buffer<Material>("table");
        f.dispatch(smuggle, groups(1), {secret, table}).wait(gate);
        const Pass pass =
            f.dispatch(list(), groups(1), {table, f.buffer<vec4>("colors")}).name("shade").keep();
        if (declared) pass.reads(secret);
        return submit(f);
    }
};

TEST_F(Checked, UnwrittenMemoryHoldsPoison) {
    Frame f = gpu().begin_frame();
    const auto values = f.buffer<uint>("values", 2);
    f.dispatch(mix(), groups(1), {.to = values});
    const ImageRef image = f.image("image", Format::rgba8, {2, 1});
    f.raster("half", {.color = {discard(image)}}).draw(quad(), vertices(6), {left_half, ones});
    const auto pixels = f.read_back<uint>(image);
    EXPECT_THAT(result_of(f, values), ElementsAre(0, 0x7FBADBAD));
    EXPECT_THAT(must(pixels.get()), ElementsAre(0xFFFFFFFF, 0xFFFF00FF));
}

TEST_F(Checked, TheSeedChoosesALegalOrder) {
    const auto order_with = [&](std::uint64_t seed) {
        options.device.check_seed = seed;
        Gpu own = make_gpu();
        std::string order;
        Frame f = own.begin_frame();
        const auto link = f.buffer<uint>("link");
        const auto note = [&](char letter) {
            return f.callback("note", [&order, letter](Recorder&) { order += letter; }).keep();
        };
        note('a').overwrites(link);
        for (const char letter : {'x', 'y', 'z'}) note(letter);
        note('b').reads(link);
        must(own.submit(std::move(f)));
        EXPECT_LT(order.find('a'), order.find('b'));
        return order;
    };
    EXPECT_EQ(order_with(1), order_with(1));
    EXPECT_GT((std::set{order_with(2), order_with(3), order_with(4)}).size(), 1U);
}

TEST_F(Checked, AnUndeclaredSlotIsReportedByPassAndImage) {
    must(shade_through_a_table(true));
    EXPECT_TRUE(fails(shade_through_a_table(false), ErrorCode::undeclared_use, {"pass 'shade'", "'secret'"}));
    must(shade_through_a_table(true));
}

TEST_F(Checked, AFrameBehindAFenceIsReportedLater) {
    options.frames_in_flight = 1;
    const Timeline gate = must(gpu().create_timeline("gate"));
    must(shade_through_a_table(false, gate.at(1)));
    must(gate.signal(1));
    EXPECT_TRUE(fails(gpu().submit(gpu().begin_frame()), ErrorCode::undeclared_use, {"pass 'shade'"}));
    run(gpu().begin_frame());
}

TEST_F(Checked, FreedAndWildSlotsAreReported) {
    const auto shade = [&](Read<texture2D> albedo) {
        Frame f = gpu().begin_frame();
        f.fullscreen(show(), f.image("target", Format::rgba8, {1, 1}), {albedo}).keep();
        return submit(f);
    };
    Texture texture = must(gpu().create_texture("bricks", {Format::rgba8}));
    const Read<texture2D> field = texture;
    must(shade(field));
    must(shade({}));
    texture = {};
    must(gpu().wait_idle());
    const Texture successor = must(gpu().create_texture("successor", {Format::rgba8}));
    EXPECT_TRUE(fails(shade(field), ErrorCode::undeclared_use, {"pass 'show'", "'bricks'", "destroyed"}));
    EXPECT_TRUE(fails(shade(Read<texture2D>({5'000'000})), ErrorCode::undeclared_use, {"slot 5000000"}));
}

TEST_F(Checked, TheEnvironmentSwitchesItOn) {
    options.device.check_seed.reset();
    setenv("WEFT_CHECK", "7", 1);
    gpu();
    unsetenv("WEFT_CHECK");
    EXPECT_TRUE(fails(shade_through_a_table(false), ErrorCode::undeclared_use));
}

} // namespace
} // namespace weft::test
