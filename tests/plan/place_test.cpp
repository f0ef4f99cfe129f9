#include "checked.hpp"

namespace weft::plan {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

class Place : public testing::Test, protected FrameBuilder {
protected:
    [[nodiscard]] Plan plan() const { return checked_plan(frame); }
    MemoryNeeds& needs(ResourceId id) { return frame.resources[id].memory; }

    /// Adds a pass that follows all earlier ones and is the only one to use the resources.
    void use_together(std::initializer_list<ResourceId> resources) {
        std::vector uses{update(order_)};
        for (const ResourceId id : resources) uses.push_back(overwrite(id));
        compute("pass", uses);
    }

private:
    ResourceId order_ = imported(buffer("order"));
};

TEST_F(Place, SmallResourcesFitInsideADeadLargeOne) {
    const ResourceId large = buffer("large", 2_KiB);
    const ResourceId left = buffer("left");
    const ResourceId right = buffer("right");
    const ResourceId unused = buffer("unused");
    use_together({large});
    use_together({left, right});
    const Plan result = plan();
    EXPECT_EQ(result.bytes, 2_KiB);
    EXPECT_EQ(result.unaliased_bytes, 4_KiB);
    EXPECT_THAT(result.handovers, UnorderedElementsAre(Handover{large, left}, Handover{large, right}));
    EXPECT_EQ(result.placements[unused].heap, no_heap);
}

TEST_F(Place, QueuesShareBytesOnlyAcrossAWait) {
    const ResourceId result = imported(buffer("result"));
    kept("async", {overwrite(buffer("first", 1_MiB)), write(result)}, Queue::compute);
    FrameBuilder waiting{frame};
    kept("unordered", {overwrite(buffer("second", 1_MiB))});
    waiting.kept("ordered", {waiting.overwrite(waiting.buffer("second", 1_MiB)), read(result)});
    EXPECT_EQ(checked_plan(frame, {.goal = Goal::fastest}).bytes, 2_MiB);
    EXPECT_EQ(checked_plan(waiting.frame, {.goal = Goal::fastest}).bytes, 1_MiB);
}

TEST_F(Place, HeapsFollowMemoryTypesAndDedication) {
    const std::array ids{buffer("a"), buffer("b"), buffer("c"), buffer("d")};
    needs(ids[0]).type_bits = 0b011;
    needs(ids[1]).type_bits = 0b110;
    needs(ids[2]).type_bits = 0b100;
    needs(ids[3]).dedicated = true;
    for (const ResourceId id : ids) use_together({id});
    const Bytes alignment{256};
    EXPECT_THAT(plan().heaps, ElementsAre(Heap{1_KiB, alignment, 0b010}, Heap{1_KiB, alignment, 0b100},
                                          Heap{1_KiB, alignment, ~0U, true}));
}

TEST_F(Place, BuffersKeepOffTheImagesPages) {
    frame.limits.granularity = 128_KiB;
    use_together({image("image"), buffer("first"), buffer("second")});
    EXPECT_EQ(plan().bytes, 130_KiB);
}

TEST_F(Place, NoHeapExceedsTheLargestAllocation) {
    frame.limits.max_allocation = 5_KiB;
    use_together({buffer("a", 3_KiB), buffer("b", 3_KiB), buffer("c", 2_KiB)});
    use_together({buffer("d", 5_KiB)});
    const Plan result = plan();
    EXPECT_EQ(result.heaps.size(), 2);
    for (const Heap& heap : result.heaps) EXPECT_LE(heap.size, 5_KiB);
}

TEST_F(Place, RefusesNeedsThatNoHeapMeets) {
    const ResourceId id = buffer("odd");
    use_together({id});
    frame.limits.max_allocation = 1_MiB;
    const std::vector<std::pair<MemoryNeeds, ErrorCode>> cases{
        {{.size = {}}, ErrorCode::zero_size},
        {{.size = 1_KiB, .alignment = {3}}, ErrorCode::invalid_argument},
        {{.size = 1_KiB, .alignment = {}}, ErrorCode::invalid_argument},
        {{.size = 1_KiB, .type_bits = 0}, ErrorCode::incompatible_memory},
        {{.size = 2_MiB}, ErrorCode::limit_exceeded},
    };
    for (const auto& [bad, code] : cases) {
        needs(id) = bad;
        EXPECT_THAT(make_plan(frame), is_refused(code, "'odd'"));
    }
    frame.limits = {.granularity = {48}};
    EXPECT_THAT(make_plan(frame), is_refused(ErrorCode::invalid_argument, "granularity"));
}

TEST_F(Place, RefusesSizesThatWouldOverflow) {
    use_together({buffer("first", Bytes{1ULL << 55}), buffer("second", Bytes{1ULL << 55})});
    EXPECT_THAT(make_plan(frame), is_refused(ErrorCode::limit_exceeded, "'second'"));
}

TEST(NoAliasing, KeepsTheScheduleAndSharesNothing) {
    const FrameDescription frame = tangled_frame(100, 1, true);
    const Plan aliased = checked_plan(frame);
    const Plan apart = checked_plan(frame, {.alias = false});
    EXPECT_EQ(apart.batch_of, aliased.batch_of);
    EXPECT_EQ(apart.waits, aliased.waits);
    EXPECT_EQ(apart.bytes, aliased.unaliased_bytes);
    EXPECT_TRUE(apart.handovers.empty());
}

} // namespace
} // namespace weft::plan
