// Plans written out by hand, so that these tests owe nothing to the planner.
#include <weft/plan.hpp>

#include <gmock/gmock.h>

namespace weft::plan {
namespace {

constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags2 vertex = VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT;
constexpr VkPipelineStageFlags2 fragment = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
constexpr VkPipelineStageFlags2 output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr VkPipelineStageFlags2 tests =
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
constexpr VkAccessFlags2 read = VK_ACCESS_2_SHADER_STORAGE_READ_BIT;
constexpr VkAccessFlags2 write = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;
constexpr Scope everything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                           VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
constexpr Barrier full{everything, everything};
constexpr Bytes size{256};

MATCHER(is_sound, "") {
    if (!arg) *result_listener << arg.error().message;
    return arg.has_value();
}

MATCHER_P(faults, text, "") {
    if (!arg) *result_listener << arg.error().message;
    return !arg && arg.error().code == ErrorCode::invalid_plan && arg.error().message.contains(text);
}

/// Builds a frame and its plan together. Every pass is kept, and every use covers its whole resource.
class Rules : public testing::Test {
protected:
    Rules() {
        plan.heaps.add({.size = 4_KiB, .alignment = size});
        plan.bytes = 4_KiB;
        submit(Queue::graphics);
    }

    ResourceId buffer(const char* name, Bytes offset = {}) {
        return place({.name = name, .size = size}, offset);
    }
    ResourceId image(const char* name, Bytes offset = {}) {
        return place({.name = name, .kind = ResourceKind::image}, offset);
    }
    ResourceId imported(const char* name) {
        plan.placements.add({});
        return frame.resources.add({.name = name, .imported = true, .size = size});
    }

    static Use use(ResourceId resource, Effect effect, VkPipelineStageFlags2 stages = compute) {
        return {.resource = resource, .effect = effect, .stages = stages, .bytes = {{}, size}};
    }
    static Use attach(ResourceId resource, Access access, Effect effect) {
        return {resource, access, effect};
    }

    void submit(Queue queue, std::initializer_list<SubmissionId> waits = {}) {
        plan.submissions.add({queue, {count(plan.batches), 0}, {count(plan.waits), count(waits)}, true});
        plan.waits.insert(plan.waits.end(), waits);
    }

    void batch(Barrier barrier) {
        ++plan.submissions.back().batches.count;
        plan.batches.add({.queue = plan.submissions.back().queue,
                          .barrier = barrier,
                          .initialisations = {count(plan.initialisations), 0},

                          .steps = {count(plan.steps), 0}});
    }

    void initialise(ResourceId image, VkPipelineStageFlags2 source = compute,
                    Scope destination = everything) {
        ++plan.batches.back().initialisations.count;
        plan.initialisations.push_back({image, {0, 1}, {0, 1}, source, destination});
    }

    Pass& pass(const char* name, std::initializer_list<Use> uses) {
        ++plan.batches.back().steps.count;
        plan.steps.push_back({PassId{count(frame.passes)}});
        plan.batch_of.add(BatchId{count(plan.batches) - 1});
        plan.graph.live.add(true);
        frame.passes.add({.name = name,
                          .kind = PassKind::raster,
                          .queue = plan.batches.back().queue,
                          .keep = true,
                          .first_use = count(frame.uses),
                          .use_count = count(uses)});
        for (const Use& added : uses) add_use(added);
        return frame.passes.back();
    }

    Barrier& barrier(std::uint32_t batch) { return plan.batches[BatchId{batch}].barrier; }
    [[nodiscard]] Result<> verdict() const { return verify(frame, plan); }

    FrameDescription frame;
    Plan plan;

private:
    static std::uint32_t count(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

    ResourceId place(Resource resource, Bytes offset) {
        resource.memory = {size, size};
        plan.unaliased_bytes += size;
        plan.placements.add({HeapId{0}, offset});
        return frame.resources.add(resource);
    }

    void add_use(const Use& added) {
        const bool imported = frame.resources[added.resource].imported;
        std::optional<UseId> previous;
        for (const UseId id : frame.uses.ids())
            if (frame.uses[id].resource == added.resource) previous = id;
        if (previous && added.effect != Effect::overwrite) plan.graph.contents[*previous].after = true;
        plan.graph.contents.add({imported || previous, imported});
        frame.uses.add(added);
    }
};

TEST_F(Rules, AReadNeedsOrderAvailabilityAndVisibility) {
    const ResourceId a = buffer("a");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    batch({{compute, write}, {fragment, read}});
    pass("q", {use(a, Effect::read, fragment)});
    EXPECT_THAT(verdict(), is_sound());
    barrier(1) = {};
    EXPECT_THAT(verdict(),
                faults("the write of 'a' in pass 'p' is not ordered before the read of 'a' in pass 'q'"));
    barrier(1) = {{compute, 0}, {fragment, read}};
    EXPECT_THAT(verdict(), faults("not made available"));
    barrier(1) = {{compute, write}, {fragment, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT}};
    EXPECT_THAT(verdict(), faults("not made visible"));
    // Execution extends to later stages, but accesses do not.
    barrier(1) = {{compute, write}, {vertex, read}};
    EXPECT_THAT(verdict(), faults("not made visible"));
    barrier(1) = {{compute, VK_ACCESS_2_SHADER_WRITE_BIT},
                  {VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_SHADER_READ_BIT}};
    EXPECT_THAT(verdict(), is_sound());
}

TEST_F(Rules, ASecondReaderNeedsItsOwnVisibilityThroughAChain) {
    const ResourceId a = buffer("a");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    batch({{compute, write}, {fragment, read}});
    pass("q", {use(a, Effect::read, fragment)});
    batch({{fragment, 0}, {compute, read}});
    pass("r", {use(a, Effect::read)});
    EXPECT_THAT(verdict(), is_sound());
    barrier(2).source.stages = vertex;
    EXPECT_THAT(verdict(), faults("in pass 'r'"));
    barrier(2) = {{fragment, 0}, {compute, 0}};
    EXPECT_THAT(verdict(), faults("not made visible"));
}

TEST_F(Rules, AWriteWaitsForEveryStageOfEveryReader) {
    const ResourceId a = imported("a");
    batch(full);
    pass("p", {use(a, Effect::read, vertex | fragment)});
    pass("q", {use(a, Effect::read)});
    batch({{fragment | compute, 0}, {compute, 0}});
    pass("r", {use(a, Effect::overwrite)});
    EXPECT_THAT(verdict(), is_sound());
    barrier(1).source.stages = vertex | compute;
    EXPECT_THAT(verdict(), faults("in pass 'p' is not ordered"));
    barrier(1).source.stages = fragment;
    EXPECT_THAT(verdict(), faults("in pass 'q' is not ordered"));
}

TEST_F(Rules, TwoWritesNeedAMemoryDependencyUnlessTheyAreDisjoint) {
    const ResourceId a = imported("a");
    batch(full);
    pass("p", {use(a, Effect::write)});
    batch({{compute, write}, {compute, write}});
    pass("q", {use(a, Effect::write)});
    EXPECT_THAT(verdict(), is_sound());
    barrier(1).destination.accesses = 0;
    EXPECT_THAT(verdict(), faults("not made visible"));
    barrier(1) = {};
    frame.uses.front().bytes = {{0}, {129}};
    frame.uses.back().bytes = {{128}, {128}};
    EXPECT_THAT(verdict(), faults("not ordered"));
    frame.uses.front().bytes.size = {128};
    EXPECT_THAT(verdict(), is_sound());
}

TEST_F(Rules, ConflictsKeepTheirDeclaredOrder) {
    const ResourceId a = imported("a");
    batch(full);
    pass("p", {use(a, Effect::update)});
    batch(full);
    pass("q", {use(a, Effect::update)});
    std::swap(plan.steps[0], plan.steps[1]);
    std::swap(plan.batch_of.front(), plan.batch_of.back());
    EXPECT_THAT(verdict(), faults("not ordered"));
}

TEST_F(Rules, AnImageIsInitialisedOnceAndVisibly) {
    const ResourceId a = image("a");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    EXPECT_THAT(verdict(), faults("never initialised"));
    initialise(a, compute, {compute, read});
    EXPECT_THAT(verdict(), faults("the initialisation of 'a' is not made visible"));
    plan.initialisations[0].destination.accesses = write;
    EXPECT_THAT(verdict(), is_sound());
    frame.resources[a].mips = frame.uses.front().mips.count = 2;
    EXPECT_THAT(verdict(), faults("never initialised"));
    initialise(a);
    EXPECT_THAT(verdict(), faults("initialised twice"));
    plan.initialisations[1].mips = {1, 1};
    EXPECT_THAT(verdict(), is_sound());
}

TEST_F(Rules, ATransitionNeedsItsPredecessorsWritesFlushed) {
    const ResourceId a = buffer("a");
    const ResourceId b = image("b");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    batch({{compute, write}, {compute, 0}});
    initialise(b);
    pass("q", {use(b, Effect::overwrite)});
    EXPECT_THAT(verdict(), is_sound());
    plan.batches.back().barrier.source.accesses = 0;
    EXPECT_THAT(verdict(),
                faults("not made available before the initialisation of 'b', which shares its memory"));
}

TEST_F(Rules, ATransitionWaitsForThePreviousOccupantsReaders) {
    const ResourceId a = buffer("a");
    const ResourceId b = image("b");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    batch({{compute, write}, {fragment, read}});
    pass("q", {use(a, Effect::read, fragment)});
    batch({});
    initialise(b, fragment);
    pass("r", {use(b, Effect::overwrite)});
    EXPECT_THAT(verdict(), is_sound());
    plan.initialisations[0].source_stages = compute;
    EXPECT_THAT(verdict(), faults("in pass 'q' is not ordered"));
}

TEST_F(Rules, BuffersAndImagesCollideWithinAPage) {
    const ResourceId a = buffer("a");
    const ResourceId b = buffer("b", {256});
    const ResourceId c = image("c", {512});
    batch(full);
    initialise(c);
    pass("p", {use(a, Effect::overwrite), use(b, Effect::overwrite), use(c, Effect::overwrite)});
    frame.limits.granularity = {512};
    EXPECT_THAT(verdict(), is_sound());
    frame.limits.granularity = 1_KiB;
    EXPECT_THAT(verdict(), faults("shares its memory"));
    plan.placements[c].offset = 1_KiB;
    EXPECT_THAT(verdict(), is_sound());
    plan.placements[b].offset = {};
    EXPECT_THAT(verdict(), faults("shares its memory"));
}

TEST_F(Rules, PlacementsMeetTheirNeeds) {
    const ResourceId a = buffer("a", {256});
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    const auto with = [&]<class T>(T& field, std::type_identity_t<T> value) {
        std::swap(field, value);
        Result<> result = verdict();
        field = value;
        return result;
    };
    EXPECT_THAT(verdict(), is_sound());
    EXPECT_THAT(with(plan.placements[a].offset, {128}), faults("misaligned"));
    EXPECT_THAT(with(plan.heaps.front().alignment, {128}), faults("misaligned"));
    EXPECT_THAT(with(plan.placements[a].offset, 4_KiB), faults("beyond its heap"));
    EXPECT_THAT(with(plan.placements[a].offset, {~255ULL}), faults("beyond its heap"));
    EXPECT_THAT(with(plan.placements[a].heap, no_heap), faults("not placed"));
    EXPECT_THAT(with(frame.resources[a].memory.type_bits, 1), faults("memory type"));
    EXPECT_THAT(with(frame.resources[a].memory.dedicated, true), faults("dedicated"));
    EXPECT_THAT(with(frame.limits.max_allocation, 2_KiB), faults("cannot be allocated"));
    EXPECT_THAT(with(plan.bytes, 2_KiB), faults("the heaps hold"));
    EXPECT_THAT(with(frame.passes.front().keep, false), faults("not needed, but live"));
    EXPECT_THAT(with(frame.passes.front().queue, Queue::compute), faults("did not ask for"));
    EXPECT_THAT(with(plan.graph.contents.front().before, true), faults("no contents before"));
    EXPECT_THAT(with(plan.graph.contents.front().after, true), faults("no contents needed after"));
}

TEST_F(Rules, OnlyWaitsOrderQueuesAndTheyAreTransitive) {
    const ResourceId a = buffer("a");
    const ResourceId b = image("b");
    batch(full);
    pass("p", {use(a, Effect::overwrite)});
    submit(Queue::transfer, {SubmissionId{0}});
    batch(full);
    pass("q", {});
    submit(Queue::compute, {SubmissionId{1}});
    batch({});
    initialise(b);
    pass("r", {use(b, Effect::overwrite)});
    barrier(2) = full;
    EXPECT_THAT(verdict(), is_sound());
    plan.initialisations[0].source_stages = 0;
    EXPECT_THAT(verdict(), faults("in pass 'p' is not ordered before the initialisation"));
    plan.initialisations[0].source_stages = fragment;
    EXPECT_THAT(verdict(), faults("a stage that its queue lacks"));
    plan.initialisations[0].source_stages = compute;
    barrier(1).destination = {transfer, read};
    EXPECT_THAT(verdict(), faults("an access without its stage"));
    barrier(1) = full;
    plan.submissions[SubmissionId{1}].waits.count = 0;
    EXPECT_THAT(verdict(), faults("not awaited"));
    plan.waits[1] = SubmissionId{2};
    EXPECT_THAT(verdict(), faults("not an earlier one"));
}

TEST_F(Rules, AFrameFollowsTheOneBefore) {
    const ResourceId a = imported("a");
    batch({everything, {compute, read}});
    pass("p", {use(a, Effect::read)});
    plan.submissions.front().waits_for_earlier_frames = false;
    EXPECT_THAT(verdict(), is_sound());

    FrameDescription other_frame = frame;
    Plan other = plan;
    other_frame.passes.front().queue = other.batches.front().queue = other.submissions.front().queue =
        Queue::compute;
    EXPECT_THAT(verify(other_frame, other, frame, plan), faults("earlier frames is not awaited"));
    plan.submissions.front().waits_for_earlier_frames = true;
    EXPECT_THAT(verify(other_frame, other, frame, plan), is_sound());

    barrier(0).source = {compute, write};
    EXPECT_THAT(verdict(), faults("earlier frames is not ordered"));
    barrier(0) = {everything, {compute, write}};
    EXPECT_THAT(verdict(), faults("earlier frames is not made visible"));
}

TEST_F(Rules, OnlyOneRenderingScopeOrdersAttachments) {
    const ResourceId a = image("a");
    batch(full);
    initialise(a);
    pass("p", {attach(a, Access::color, Effect::overwrite)});
    Pass& second = pass("q", {attach(a, Access::color, Effect::update)});
    EXPECT_THAT(verdict(), faults("not ordered"));
    plan.steps[1].continues_rendering = true;
    EXPECT_THAT(verdict(), is_sound());
    second.own_rendering = true;
    EXPECT_THAT(verdict(), faults("cannot share"));
    second.own_rendering = false;
    frame.uses.back() = use(a, Effect::read, fragment);
    EXPECT_THAT(verdict(), faults("cannot share"));
}

TEST_F(Rules, APartialAttachmentWriteLoads) {
    const ResourceId a = image("a");
    batch(full);
    initialise(a);
    pass("p", {use(a, Effect::overwrite)});
    batch({{compute, write}, {output, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT}});
    pass("q", {attach(a, Access::color, Effect::write)});
    EXPECT_THAT(verdict(), faults("not made visible"));
    barrier(1).destination.accesses |= VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT;
    EXPECT_THAT(verdict(), is_sound());
}

TEST_F(Rules, ADepthResolveHappensAtColourOutput) {
    const ResourceId depth = image("depth");
    const ResourceId resolved = image("resolved", size);
    constexpr Scope drawn{tests, VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    batch(full);
    initialise(depth);
    initialise(resolved);
    pass("p", {attach(depth, Access::depth, Effect::overwrite),
               attach(resolved, Access::resolve, Effect::overwrite)});
    batch({drawn, everything});
    pass("q", {use(depth, Effect::overwrite), use(resolved, Effect::read)});
    barrier(1).destination = {compute, read | write};
    EXPECT_THAT(verdict(), faults("the read of 'depth' in pass 'p' is not ordered"));
    barrier(1).source.stages |= output;
    EXPECT_THAT(verdict(), faults("the write of 'resolved' in pass 'p' is not made available"));
    barrier(1).source.accesses |= VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;
    EXPECT_THAT(verdict(), is_sound());
}

TEST_F(Rules, WaitsAndSignalsStandAtTheEdgesOfSubmissions) {
    batch(full);
    pass("present", {}).signals = true;
    pass("acquire", {}).waits = true;
    EXPECT_THAT(verdict(), faults("not submitted in that order"));
    frame.passes.back().waits = false;
    submit(Queue::graphics);
    batch({});
    pass("wait", {}).waits = true;
    EXPECT_THAT(verdict(), is_sound());
    batch({});
    pass("late", {}).waits = true;
    EXPECT_THAT(verdict(), faults("does not start a submission"));
    frame.passes[PassId{2}].signals = true;
    EXPECT_THAT(verdict(), faults("does not end a submission"));
}

} // namespace
} // namespace weft::plan
