// Each mistake is safe, or is an error with names in it; and the next frame works.
#include "gpu/scene.hpp"

namespace weft::test {
namespace {

class Misuse : public Scene {
protected:
    testing::AssertionResult refused(const std::function<void(Frame&)>& declare, ErrorCode code,
                                     std::initializer_list<std::string_view> words) {
        Frame f = gpu().begin_frame();
        declare(f);
        return fails(submit(f), code, words);
    }
    static ImageRef target(Frame& f, std::string_view name = "target", Extent extent = {4, 4}) {
        return f.image(name, Format::r32f, extent);
    }

    void TearDown() override {
        Frame f = gpu().begin_frame();
        EXPECT_THAT(result_of(f, counting(f, "afterwards", 2)), ElementsAre(0, 1));
    }
};

TEST_F(Misuse, ARefFromAnEarlierFrame) {
    Frame first = gpu().begin_frame();
    const auto stale = counting(first, "stale", 4);
    const ImageRef stale_image = painted(first, "stale image", {4, 4}, 1);
    const auto stale_data = first.data(Words{1});
    const RasterPass stale_pass = first.raster("stale pass", {.color = {stale_image}});
    run(std::move(first));
    const ErrorCode foreign = ErrorCode::foreign_handle;
    EXPECT_TRUE(refused([&](Frame& f) { counting(f, "twin", 4), f.dispatch(add(), groups(1), {stale}); },
                        foreign, {"pass 'add'"}));
    EXPECT_TRUE(
        refused([&](Frame& f) { f.dispatch(mix(), groups(1), {.a = stale_data}); }, foreign, {"pass 'mix'"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.fill(stale.slice(0, 1), 0); }, foreign, {"pass 'fill"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.raster("late", {.color = {stale_image.mip(0)}}); }, foreign,
                        {"pass 'late'"}));
    EXPECT_TRUE(refused([&](Frame& f) { std::ignore = f.read_back(stale_image); }, foreign, {}));
    EXPECT_TRUE(
        refused([&](Frame&) { stale_pass.draw(quad(), vertices(3), {}); }, foreign, {"earlier frame"}));
}

TEST_F(Misuse, AHandleFromAnotherDevice) {
    Gpu other = make_gpu();
    const auto buffer = must(other.create_buffer<uint>("theirs", 1));
    const auto indices = must(other.create_asset("their indices", Words{0, 1, 2}));
    const auto pipeline = must(other.compute<AddRoot>(shaders::add_comp));
    const Timeline timeline = must(other.create_timeline("their timeline"));
    Frame their_frame = other.begin_frame();
    const auto their_ref = their_frame.buffer<uint>("their ref");
    const ErrorCode foreign = ErrorCode::foreign_handle;
    EXPECT_TRUE(refused([&](Frame& f) { std::ignore = f.import(buffer); }, foreign, {"'theirs'"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(pipeline, groups(1), {}); }, foreign, {"'add'"}));
    EXPECT_TRUE(
        refused([&](Frame& f) { f.dispatch(add(), groups(1), {their_ref}); }, foreign, {"pass 'add'"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(add(), groups(1), {}).wait(timeline.at(1)); }, foreign,
                        {"fence"}));
    EXPECT_TRUE(refused(
        [&](Frame& f) {
            f.raster("r", {.color = {clear(target(f))}}).draw(quad(), {.indices = indices}, {});
        },
        foreign, {"'their indices'"}));
    EXPECT_TRUE(fails(gpu().upload(buffer, Words{1}), foreign, {"'theirs'"}));
    EXPECT_TRUE(fails(gpu().submit(std::move(their_frame)), foreign));
}

TEST_F(Misuse, DroppingWhatAFrameUsesIsSafe) {
    const Timeline gate = must(gpu().create_timeline("gate"));
    Frame f = gpu().begin_frame();
    const auto values = f.import(must(gpu().create_buffer("dropped import", Words{1, 2})));
    const auto sum = f.buffer<uint>("sum", 2);
    f.dispatch(must(gpu().compute<MixRoot>(shaders::mix_comp)), groups(2),
               {values, must(gpu().create_asset("dropped asset", Words{10, 20})), sum})
        .wait(gate.at(1));
    must(gpu().wait_idle());
    const auto readback = f.read_back(sum);
    must(submit(f));
    must(gpu().create_buffer("successor", Words{7, 7}));
    must(gate.signal(1));
    EXPECT_THAT(must(readback.get()), ElementsAre(13, 26));
}

TEST_F(Misuse, AFrameDroppedWithoutSubmit) {
    const auto counter = must(gpu().create_buffer<uint>("counter", 1, MemoryKind::readback));
    Readback<uint> readback;
    {
        Frame f = gpu().begin_frame();
        f.dispatch(add(), groups(1), {f.import(counter), 1});
        readback = f.read_back(f.import(counter));
        EXPECT_TRUE(fails(readback.get(), ErrorCode::not_submitted));
    }
    EXPECT_TRUE(fails(readback.get(), ErrorCode::not_submitted));
    EXPECT_EQ(must(counter.map())[0], 0U);
}

TEST_F(Misuse, TwoFramesOpenAtOnce) {
    Frame first = gpu().begin_frame();
    const auto values = counting(first, "values", 1, 4);
    EXPECT_TRUE(refused([&](Frame& f) { f.copy(f.data(Words{1}), counting(f, "other", 1)); },
                        ErrorCode::frame_open, {}));
    EXPECT_THAT(result_of(first, values), ElementsAre(4));
    EXPECT_TRUE(fails(submit(first), ErrorCode::invalid_argument, {"already"}));
}

TEST_F(Misuse, ReadingWhatNothingWrote) {
    const ErrorCode unwritten = ErrorCode::unwritten_read;
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(add(), groups(1), {f.buffer<uint>("blank")}); }, unwritten,
                        {"add", "blank"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.raster("over", {.color = {target(f, "blank")}}); }, unwritten,
                        {"over", "blank"}));
}

TEST_F(Misuse, ConflictingUsesInOnePass) {
    const auto conflict = [&](const std::function<void(Frame&, ImageRef)>& declare, std::string_view words) {
        return refused([&](Frame& f) { declare(f, painted(f, "both", {4, 4}, 1)); },
                       ErrorCode::conflicting_uses, {"pass '", "'both'", words});
    };
    EXPECT_TRUE(conflict([&](Frame& f, ImageRef it) { f.fullscreen(show(), it, {it}); },
                         "a colour target and sampled"));
    EXPECT_TRUE(conflict([&](Frame& f, ImageRef it) { f.dispatch(halve(), groups(1), {it, it}); },
                         "written by a shader and sampled"));
    EXPECT_TRUE(conflict([&](Frame& f, ImageRef it) { f.copy(it, it); }, "copied to and copied from"));
    EXPECT_TRUE(
        conflict([&](Frame& f, ImageRef it) { f.raster("twice", {.color = {it, it}}); }, "a colour target"));
    EXPECT_TRUE(refused(
        [&](Frame& f) {
            const auto both = counting(f, "both", 3);
            f.dispatch(add(), both.as<GroupArguments>(), {both});
        },
        ErrorCode::conflicting_uses, {"indirect arguments"}));
}

TEST_F(Misuse, ZeroSizes) {
    EXPECT_TRUE(
        refused([](Frame& f) { f.fill(f.buffer<uint>("none", 0), 0); }, ErrorCode::zero_size, {"'none'"}));
    EXPECT_TRUE(
        refused([](Frame& f) { f.clear(target(f, "flat", {4, 0})); }, ErrorCode::zero_size, {"'flat'"}));
    EXPECT_TRUE(fails(gpu().create_asset("empty", Words{}), ErrorCode::zero_size, {"'empty'"}));

    // No work, and no data, are fine.
    Frame f = gpu().begin_frame();
    const auto values = counting(f, "values", 1, 3);
    f.dispatch(add(), threads(0), {values, 1});
    f.copy(f.data(Words{}), values);
    EXPECT_THAT(result_of(f, values), ElementsAre(3));
}

TEST_F(Misuse, RangesOutOfBounds) {
    const ErrorCode range = ErrorCode::out_of_range;
    EXPECT_TRUE(
        refused([](Frame& f) { f.fill(f.buffer<uint>("short", 4).slice(3, 2), 0); }, range, {"'short'"}));
    EXPECT_TRUE(refused([](Frame& f) { f.clear(target(f).mip(1)); }, range, {"'target'", "mips"}));
    EXPECT_TRUE(
        refused([](Frame& f) { f.copy(f.data(Words{1, 2}), f.buffer<uint>("short")); }, range, {"'short'"}));
    EXPECT_TRUE(refused([](Frame& f) { f.copy(f.data(Floats{1}), target(f)); }, range, {"64 bytes"}));
    EXPECT_TRUE(
        refused([&](Frame& f) { f.copy(painted(f, "big", {8, 8}, 1), target(f)); }, range, {"'target'"}));
    EXPECT_TRUE(refused(
        [&](Frame& f) {
            f.raster("r", {.color = {clear(target(f))}}).draw(quad(), {f.data(Words{0, 1, 2}), 6}, {});
        },
        range, {"6 indices"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(add(), groups(1, ~0U), {}); }, ErrorCode::limit_exceeded,
                        {"workgroups"}));
}

TEST_F(Misuse, TargetsAndViewsThatDoNotFit) {
    EXPECT_TRUE(refused([](Frame& f) { f.raster("none", {}); }, ErrorCode::invalid_argument,
                        {"'none'", "no target"}));
    EXPECT_TRUE(refused(
        [](Frame& f) { f.raster("r", {.color = {clear(target(f)), clear(target(f, "wide", {8, 4}))}}); },
        ErrorCode::invalid_argument, {"'wide'", "8x4"}));
    EXPECT_TRUE(refused([](Frame& f) { f.raster("r", {.depth = clear(target(f))}); },
                        ErrorCode::unsuitable_access, {"target"}));
    EXPECT_TRUE(refused(
        [&](Frame& f) { f.dispatch(paint(), groups(1), {f.image("mipped", {Format::r32f, {4, 4}, 2})}); },
        ErrorCode::incompatible_view, {"pass 'paint'", "'mipped'", "mip()"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(paint(), groups(1), {target(f).as(Format::rgba16f)}); },
                        ErrorCode::incompatible_view, {"not compatible"}));
    EXPECT_TRUE(refused(
        [&](Frame& f) {
            f.dispatch(list(), groups(1), {.to = f.buffer<uint>("odd", 8).slice(1, 4).as<vec4>()});
        },
        ErrorCode::invalid_argument, {"'odd'"}));
}

TEST_F(Misuse, WritingWhatIsReadOnly) {
    const auto asset = must(gpu().create_asset("asset", Words{1}));
    const Texture texture = must(gpu().create_texture("texture", {Format::r8}));
    const ErrorCode unsuitable = ErrorCode::unsuitable_access;
    EXPECT_TRUE(refused([&](Frame& f) { f.dispatch(add(), groups(1), {f.import(asset)}); }, unsuitable,
                        {"'asset' is read-only"}));
    EXPECT_TRUE(refused([&](Frame& f) { f.fill(f.data(Words{1}), 0); }, unsuitable, {"read-only"}));
    EXPECT_TRUE(
        refused([&](Frame& f) { f.clear(f.import(texture)); }, unsuitable, {"'texture' is read-only"}));
}

TEST_F(Misuse, AQueueThatCannotRunThePass) {
    options.device.async_queues = false;
    EXPECT_TRUE(refused([](Frame& f) { f.raster("r", {.color = {clear(target(f))}}).on(Queue::compute); },
                        ErrorCode::unsuitable_access, {"'r'", "compute queue"}));
    EXPECT_TRUE(refused([](Frame& f) { f.clear(target(f)).on(Queue::transfer); },
                        ErrorCode::unsuitable_access, {"'clear target'"}));
}

TEST_F(Misuse, EmptyHandles) {
    const ErrorCode invalid = ErrorCode::invalid_argument;
    EXPECT_TRUE(refused([](Frame& f) { f.dispatch(Compute<AddRoot>{}, groups(1), {}); }, invalid,
                        {"empty pipeline"}));
    EXPECT_TRUE(refused([](Frame& f) { f.fullscreen(Fullscreen<ShowRoot>{}, target(f), {}); }, invalid,
                        {"empty pipeline"}));
    EXPECT_TRUE(refused([](Frame& f) { f.clear(f.import(Image{})); }, invalid, {"empty"}));
    EXPECT_TRUE(refused([](Frame& f) { f.generate_mips({}); }, invalid, {"empty ref"}));
}

TEST_F(Misuse, MoreTransientsThanTheHeapHasSlots) {
    options.device.storage_slots = 2;
    const auto three_sizes = [&](Frame& f) {
        for (uint size = 1; size <= 3; ++size)
            f.dispatch(paint(), groups(1), {target(f, "tile", {size, 1})}).keep();
    };
    EXPECT_TRUE(refused(three_sizes, ErrorCode::heap_full, {"'tile'", "storage_slots"}));
    // Cached plans give up their slots for a frame that fits.
    for (uint size = 1; size <= 5; ++size) {
        Frame f = gpu().begin_frame();
        EXPECT_THAT(result_of<float>(f, painted(f, "tile", {size, 1}, 2)), Each(2));
    }
}

TEST_F(Misuse, ABudgetThatCannotBeMet) {
    gpu().settings().plan.budget = 1_KiB;
    EXPECT_TRUE(refused([](Frame& f) { f.clear(target(f, "large", {64, 64})).keep(); },
                        ErrorCode::over_budget, {"large"}));
}

} // namespace
} // namespace weft::test
