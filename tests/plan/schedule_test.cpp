#include "checked.hpp"

namespace weft::plan {
namespace {

using testing::ElementsAre;

class Schedule : public testing::Test, protected FrameBuilder {
protected:
    [[nodiscard]] Plan plan(const PlanOptions& options = {}) const { return checked_plan(frame, options); }

    [[nodiscard]] bool continues(PassId pass, Goal goal = Goal::balanced) const {
        return std::ranges::contains(plan({.goal = goal}).steps, Step{pass, true});
    }
};

std::size_t critical_path(const Plan& plan) {
    Table<PassId, std::size_t> depths(plan.batch_of.size(), 1);
    for (const Dependency& edge : plan.graph.dependencies)
        depths[edge.later] = std::max(depths[edge.later], depths[edge.earlier] + 1);
    return std::ranges::max(depths);
}

TEST_F(Schedule, AFrameWithNoLivePassNeedsNothing) {
    compute("dead", {overwrite(buffer("unused"))});
    for (const Goal goal : {Goal::balanced, Goal::fastest, Goal::smallest, Goal::declared}) {
        const Plan empty = plan({.goal = goal, .budget = Bytes{}});
        EXPECT_TRUE(empty.submissions.empty());
        EXPECT_TRUE(empty.heaps.empty());
        EXPECT_EQ(find_peak(frame, empty).batch, no_batch);
    }
}

TEST_F(Schedule, ChainsThatCostNoMemoryRunSideBySide) {
    for (const ResourceId counter : {imported(buffer("a")), imported(buffer("b"))})
        for (int step = 0; step < 3; ++step) compute("add", {update(counter)});
    EXPECT_EQ(plan().batches.size(), 3);
    EXPECT_EQ(plan({.goal = Goal::declared}).batches.size(), 5);
}

TEST_F(Schedule, PassesOnTheSameAttachmentsShareAScope) {
    const ResourceId screen = imported(image("screen"));
    const Use draw = attach(screen, Effect::write);
    raster("scene", {attach(screen, Effect::overwrite)});
    const PassId overlay = raster("overlay", {draw});
    kept("unrelated", {});
    const PassId text = raster("text", {draw});
    EXPECT_TRUE(continues(overlay));
    EXPECT_TRUE(continues(text));
    EXPECT_EQ(plan().batches.size(), 1);
    EXPECT_TRUE(continues(overlay, Goal::declared));
    EXPECT_FALSE(continues(text, Goal::declared));
}

TEST_F(Schedule, AnyOtherConflictEndsAScope) {
    const ResourceId screen = imported(image("screen"));
    const ResourceId counter = imported(buffer("counter"));
    const Use draw = attach(screen, Effect::write);
    raster("first", {draw, write(counter)});
    EXPECT_FALSE(continues(raster("reads a buffer", {draw, read(counter)})));
    EXPECT_FALSE(continues(raster("clears", {attach(screen, Effect::overwrite)})));
    EXPECT_FALSE(continues(add({.kind = PassKind::raster, .own_rendering = true}, {draw})));
    EXPECT_FALSE(continues(raster("after its own", {draw})));
    EXPECT_FALSE(continues(raster("more attachments", {draw, attach(image("second"), Effect::write)})));
}

TEST_F(Schedule, AnAcquireHoldsUpOnlyWhatNeedsIt) {
    const ResourceId screen = imported(image("screen"));
    const ResourceId hdr = image("hdr");
    const PassId acquire = add({.waits = true}, {use(screen, Effect::overwrite, Access::any)});
    compute("scene", {overwrite(hdr)});
    for (int step = 0; step < 3; ++step) compute("post", {update(hdr)});
    raster("tone map", {sample(hdr), attach(screen, Effect::write)});
    add({.signals = true}, {use(screen, Effect::update, Access::any)});
    for (const Goal goal : {Goal::balanced, Goal::fastest, Goal::smallest}) {
        const Plan result = plan({.goal = goal});
        ASSERT_EQ(result.submissions.size(), 2);
        EXPECT_EQ(result.batches.size(), 6);
        EXPECT_EQ(result.batch_of[acquire], BatchId{3});
    }
}

TEST_F(Schedule, WaitsThatOthersImplyAreLeftOut) {
    const ResourceId upload = buffer("upload");
    const ResourceId result = buffer("result");
    add({.kind = PassKind::transfer, .queue = Queue::transfer},
        {use(upload, Effect::overwrite, Access::transfer)});
    kept("simulate", {read(upload), overwrite(result)}, Queue::compute);
    kept("draw", {read(upload), update(result)});
    kept("draw more", {read(upload), read(result)});
    const Plan planned = plan();
    EXPECT_THAT(planned.waits, ElementsAre(SubmissionId{0}, SubmissionId{1}));
    EXPECT_THAT(planned.submissions, ElementsAre(Submission{Queue::transfer, {0, 1}, {0, 0}, true},
                                                 Submission{Queue::compute, {1, 1}, {0, 1}, false},
                                                 Submission{Queue::graphics, {2, 2}, {1, 1}, false}));
}

TEST_F(Schedule, AWaitIsAddedOnlyToFreeMuchMemory) {
    const ResourceId shadows = image("shadows", 64_MiB);
    const ResourceId order = imported(buffer("order"));
    compute("shadows", {overwrite(shadows), update(order)});
    kept("fog", {read(shadows)}, Queue::compute);
    compute("between", {update(order)});
    const ResourceId surfaces = image("surfaces", 64_MiB);
    compute("surfaces", {overwrite(surfaces), update(order)});
    EXPECT_EQ(plan().bytes, 64_MiB);
    EXPECT_EQ(plan().waits.size(), 2);
    EXPECT_EQ(plan({.goal = Goal::fastest}).waits.size(), 1);
    frame.resources[surfaces].memory.size = 1_MiB;
    EXPECT_EQ(plan().waits.size(), 1);
}

TEST(Goals, KeepTheirPromises) {
    for (const FrameDescription& frame :
         {views_frame(1), views_frame(2), views_frame(2, true), tangled_frame(80, 1), tangled_frame(80, 2)}) {
        const Plan declared = checked_plan(frame, {.goal = Goal::declared});
        const Plan balanced = checked_plan(frame);
        const Plan fastest = checked_plan(frame, {.goal = Goal::fastest});
        EXPECT_TRUE(std::ranges::is_sorted(declared.steps, {}, &Step::pass));
        EXPECT_LE(balanced.batches.size(), declared.batches.size());
        EXPECT_LT(balanced.bytes, declared.bytes);
        EXPECT_LE(fastest.batches.size(), critical_path(fastest));
        EXPECT_LE(checked_plan(frame, {.goal = Goal::smallest}).bytes,
                  std::min(balanced.bytes, fastest.bytes));
    }
}

TEST(Goals, ManyViewsFitInTheMemoryOfOne) {
    const Bytes one = checked_plan(views_frame(1), {.goal = Goal::smallest}).bytes;
    EXPECT_LE(checked_plan(views_frame(3, true), {.goal = Goal::smallest}).bytes, one);
    EXPECT_LE(checked_plan(views_frame(3)).bytes, one + one / 4);
}

TEST(Goals, ALargerBudgetBuysFewerBatches) {
    const FrameDescription frame = views_frame(3);
    const Plan fastest = checked_plan(frame, {.goal = Goal::fastest});
    const Plan smallest = checked_plan(frame, {.goal = Goal::smallest});
    const Bytes between = (fastest.bytes + smallest.bytes) / 2;
    const Plan tight = checked_plan(frame, {.budget = smallest.bytes});
    const Plan loose = checked_plan(frame, {.budget = between});
    EXPECT_LE(tight.bytes, smallest.bytes);
    EXPECT_LE(loose.bytes, between);
    EXPECT_LE(tight.batches.size(), smallest.batches.size());
    EXPECT_LT(loose.batches.size(), tight.batches.size());
    EXPECT_EQ(checked_plan(frame, {.budget = 1_GiB}).batches.size(), fastest.batches.size());
}

TEST_F(Schedule, AMissedBudgetNamesTheLeastReachedAndThePeak) {
    const ResourceId small = buffer("small", 1_MiB);
    const ResourceId large = buffer("large", 2_MiB);
    compute("first", {overwrite(small)});
    const PassId both = kept("both", {read(small), overwrite(large)});
    EXPECT_THAT(make_plan(frame, {.budget = 2_MiB}),
                is_refused(ErrorCode::over_budget, "3.0 MiB.*2.0 MiB.*'large'.*'small'"));
    const Peak peak = find_peak(frame, plan());
    EXPECT_EQ(peak.batch, plan().batch_of[both]);
    EXPECT_EQ(peak.bytes, 3_MiB);
    EXPECT_THAT(peak.alive, ElementsAre(large, small));
}

TEST(Goals, ShufflingDependsOnTheSeedAlone) {
    const FrameDescription frame = views_frame(1);
    const Plan plan = checked_plan(frame, {.shuffle_seed = 1});
    EXPECT_EQ(plan.batches.size(), plan.steps.size());
    EXPECT_EQ(plan, checked_plan(frame, {.goal = Goal::fastest, .shuffle_seed = 1}));
    EXPECT_NE(plan.steps, checked_plan(frame, {.shuffle_seed = 2}).steps);
}

TEST(Goals, LargeFramesOfEveryShapeAreSound) {
    constexpr std::uint32_t passes = 2000;
    for (const FrameDescription& frame :
         {chain_frame(passes), wide_frame(passes), nested_frame(passes), sliced_frame(passes),
          tangled_frame(passes, 3, true), views_frame(30, true)}) {
        const Plan plan = checked_plan(frame);
        EXPECT_LE(plan.bytes, find_peak(frame, plan).bytes * 3 / 2);
    }
}

} // namespace
} // namespace weft::plan
