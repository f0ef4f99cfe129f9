// The verifier shows that barriers are enough; these tests show that they are no more than that.
#include "checked.hpp"

namespace weft::plan {
namespace {

using testing::ElementsAre;

constexpr VkPipelineStageFlags2 shader = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 fragment = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
constexpr VkPipelineStageFlags2 output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr Scope shader_read{shader, VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
constexpr Scope shader_write{shader, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};
constexpr Scope color_write{output, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
constexpr Scope sampling{fragment, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT};

class Barriers : public testing::Test, protected FrameBuilder {
protected:
    /// Adds a pass in a batch of its own.
    PassId step(const std::vector<Use>& uses) {
        return add({.kind = PassKind::raster, .signals = true}, uses);
    }

    [[nodiscard]] Plan plan() const { return checked_plan(frame, {.goal = Goal::declared}); }
    [[nodiscard]] Batch batch(PassId pass) const { return batch_of(plan(), pass); }
};

TEST_F(Barriers, TheFirstCoversEarlierFramesForEveryUse) {
    const ResourceId target = image("target");
    const PassId first = step({attach(target, Effect::overwrite)});
    step({sample(target)});
    EXPECT_EQ(batch(first).barrier,
              (Barrier{{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT},
                       {output | fragment, color_write.accesses | sampling.accesses}}));
    EXPECT_THAT(plan().initialisations,
                ElementsAre(Initialisation{target, {0, 1}, {0, 1}, output, color_write}));
}

TEST_F(Barriers, EachStageSeesAWriteOnce) {
    const ResourceId target = imported(image("target"));
    step({attach(target, Effect::overwrite)});
    const PassId samples = step({sample(target)});
    const PassId again = step({sample(target)});
    const PassId computes = step({read(target)});
    EXPECT_EQ(batch(samples).barrier, (Barrier{color_write, sampling}));
    EXPECT_TRUE(batch(again).barrier.empty());
    EXPECT_EQ(batch(computes).barrier, (Barrier{color_write, shader_read}));
}

TEST_F(Barriers, AWriteWaitsForTheReadersAndNotAgainForTheWriter) {
    const ResourceId target = imported(image("target"));
    step({sample(target)});
    const PassId first = step({attach(target, Effect::overwrite)});
    step({sample(target)});
    const PassId second = step({overwrite(target)});
    EXPECT_EQ(batch(first).barrier, (Barrier{{fragment}, {output}}));
    EXPECT_EQ(batch(second).barrier, (Barrier{{fragment}, shader_write}));
}

TEST_F(Barriers, ResolvedDepthIsWrittenAsColour) {
    const ResourceId samples = image("samples", 64_KiB, Format::d32f);
    const ResourceId resolved = image("resolved", 64_KiB, Format::d32f);
    step({attach(samples, Effect::overwrite), use(resolved, Effect::overwrite, Access::resolve)});
    const PassId reader = step({sample(resolved)});
    const PassId writer = step({attach(samples, Effect::overwrite)});
    EXPECT_EQ(batch(reader).barrier, (Barrier{color_write, sampling}));
    EXPECT_TRUE(batch(writer).barrier.source.stages & output);
}

TEST_F(Barriers, AnImageTakesOverFlushedBytesFromTheirReaders) {
    const ResourceId old = image("old");
    const ResourceId heir = image("heir");
    step({attach(old, Effect::overwrite)});
    step({sample(old)});
    const PassId first_use = step({overwrite(heir)});
    EXPECT_TRUE(batch(first_use).barrier.empty());
    EXPECT_EQ(plan().initialisations.back(), (Initialisation{heir, {0, 1}, {0, 1}, fragment, shader_write}));
}

TEST_F(Barriers, UnflushedWritesComeBeforeTheTransition) {
    step({attach(image("old"), Effect::overwrite)});
    const PassId first_use = step({overwrite(image("heir"))});
    EXPECT_EQ(batch(first_use).barrier, (Barrier{color_write, shader_write}));
}

TEST_F(Barriers, ABufferFollowsEveryPreviousOccupant) {
    const ResourceId left = image("left");
    step({overwrite(left), attach(image("right"), Effect::overwrite)});
    step({sample(left)});
    const PassId first_use = step({overwrite(buffer("heir", 128_KiB))});
    EXPECT_EQ(batch(first_use).barrier, (Barrier{{fragment | output, color_write.accesses}, shader_write}));
}

TEST_F(Barriers, AnImageThatStartsOnTwoQueuesIsInitialisedByRange) {
    const ResourceId array = image("array", 64_KiB, Format::rgba8, 1, 4);
    kept("low", {with_subresources(overwrite(array), {0, 1}, {0, 1})});
    kept("high", {with_subresources(overwrite(array), {0, 1}, {1, 3})}, Queue::compute);
    kept("all", {update(array)});
    const auto has_layers = [](Range layers) { return testing::Field(&Initialisation::layers, layers); };
    EXPECT_THAT(plan().initialisations, ElementsAre(has_layers({0, 1}), has_layers({1, 3})));
}

} // namespace
} // namespace weft::plan
