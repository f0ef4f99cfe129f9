// Other queues, fences, timing and history.
#include "gpu/scene.hpp"

namespace weft::test {
namespace {

class Queues : public Scene {
protected:
    static constexpr Nanoseconds a_moment{20'000'000};

    /// Goes from transfer to compute to graphics to compute, through memory that it can alias.
    Readback<uint> relay(Frame& f, uint seed) {
        constexpr uint count = 4096;
        const auto uploaded = f.buffer<uint>("uploaded", count);
        f.copy(f.data(Words(count, seed)), uploaded).on(Queue::transfer);
        auto last = uploaded;
        for (const Queue queue :
             {Queue::compute, Queue::graphics, Queue::compute, Queue::graphics, Queue::compute}) {
            const auto next = f.buffer<uint>("next", count);
            f.dispatch(mix(), groups(count), {.a = last, .to = next}).on(queue);
            last = next;
        }
        return f.read_back(last);
    }
    void expect_relays() {
        std::vector<Readback<uint>> results;
        for (uint seed = 0; seed < 6; ++seed) {
            Frame f = gpu().begin_frame();
            results.push_back(relay(f, seed));
            must(submit(f));
        }
        for (uint seed = 0; seed < 6; ++seed) EXPECT_THAT(must(results[seed].get()), Each(seed * 243));
    }
};

TEST_F(Queues, WorkCrossesQueuesThroughAliasedMemory) {
    expect_relays();
    EXPECT_EQ(report().submissions, 7U);
    EXPECT_LE(report().transient_bytes * 3, report().unaliased_bytes);
}

TEST_F(Queues, WithoutThemTheResultIsTheSame) {
    options.device.async_queues = false;
    expect_relays();
    EXPECT_EQ(report().submissions, 1U);
}

TEST_F(Queues, AFramesFenceCoversItsOtherQueues) {
    const auto counter = must(gpu().create_buffer<uint>("counter", 1, MemoryKind::readback));
    const Timeline gate = must(gpu().create_timeline("gate"));
    Frame f = gpu().begin_frame();
    f.dispatch(add(), groups(1), {f.import(counter), 1}).on(Queue::compute).wait(gate.at(1));
    const Fence done = must(submit(f));
    EXPECT_TRUE(fails(done.wait(a_moment), ErrorCode::timeout));
    EXPECT_FALSE(done.ready());
    must(gate.signal(1));
    must(done.wait());
    EXPECT_EQ(must(counter.map())[0], 1U);
}

TEST_F(Queues, TheCpuAnswersInTheMiddleOfAFrame) {
    const Timeline turns = must(gpu().create_timeline("turns"));
    Frame f = gpu().begin_frame();
    f.dispatch(add(), groups(1), {f.zeroed<uint>("unrelated"), 1}).signal(turns.at(1));
    const auto later = counting(f, "later", 2);
    f.dispatch(add(), groups(2), {later, 1}).wait(turns.at(2)).signal(turns.at(3));
    const auto result = f.read_back(later);
    must(submit(f));

    must(turns.at(1).wait());
    EXPECT_TRUE(fails(turns.at(3).wait(a_moment), ErrorCode::timeout));
    EXPECT_FALSE(result.ready());
    must(turns.signal(2));
    EXPECT_THAT(must(result.get()), ElementsAre(1, 2));
    EXPECT_TRUE(turns.at(3).ready());
}

TEST_F(Queues, APassWaitsForAnEarlierFrameWithoutChangingTheShape) {
    const auto counter = must(gpu().create_buffer<uint>("counter", 1, MemoryKind::readback));
    Fence last;
    for (int frame = 0; frame < 5; ++frame) {
        Frame f = gpu().begin_frame();
        f.dispatch(add(), groups(1), {f.import(counter), 1}).on(Queue::compute).wait(last);
        last = must(submit(f));
    }
    EXPECT_EQ(must(counter.map())[0], 5U);
    EXPECT_EQ(gpu().memory().cached_plans, 1U);
}

TEST_F(Queues, AnOutsideSemaphoreIsWaitedForAndSignalled) {
    VkDevice device = gpu().vulkan().device;
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE, 10};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    ASSERT_EQ(vkCreateSemaphore(device, &info, nullptr, &semaphore), VK_SUCCESS);
    {
        const Timeline outside = gpu().adopt_timeline(semaphore);
        Frame f = gpu().begin_frame();
        f.fill(f.buffer<uint>("word"), 0).wait(outside.at(10)).signal(outside.at(11));
        run(std::move(f));
    }
    std::uint64_t value = 0;
    vkGetSemaphoreCounterValue(device, semaphore, &value);
    EXPECT_EQ(value, 11U);
    vkDestroySemaphore(device, semaphore, nullptr);
}

TEST_F(Queues, ATimelineOnlyRises) {
    const Timeline timeline = must(gpu().create_timeline("timeline"));
    must(timeline.signal(5));
    EXPECT_TRUE(fails(timeline.signal(5), ErrorCode::invalid_argument));
    const auto signalling = [&](std::initializer_list<Fence> fences) {
        Frame f = gpu().begin_frame();
        for (const Fence& fence : fences) f.fill(f.buffer<uint>("word"), 0).signal(fence);
        return submit(f);
    };
    EXPECT_TRUE(fails(signalling({timeline.at(4)}), ErrorCode::invalid_argument, {"pass 'fill word'"}));
    EXPECT_TRUE(fails(signalling({timeline.at(8), timeline.at(7)}), ErrorCode::invalid_argument));
    EXPECT_TRUE(
        fails(signalling({must(signalling({timeline.at(6), timeline.at(7)}))}), ErrorCode::invalid_argument));
}

TEST_F(Queues, PassesAreTimedAlsoWhenReplayed) {
    gpu().settings().timing = true;
    EXPECT_EQ(gpu().times().planned, nullptr);
    for (int frame = 0; frame < 5; ++frame) {
        Frame f = gpu().begin_frame();
        std::ignore = counting(f, "culled", 1);
        const ImageRef source = painted(f, "source", {512, 512}, 1);
        f.dispatch(halve(), groups(64, 64), {source, f.image("half", Format::r32f, {64, 64})})
            .on(Queue::compute)
            .keep();
        run(std::move(f));
        const GpuTimes& times = gpu().times();
        const auto [culled, first, second] =
            std::array{times.passes.data()[0], times.passes.data()[1], times.passes.data()[2]};
        EXPECT_EQ(times.planned, report().planned);
        EXPECT_EQ(culled.end, Nanoseconds{});
        EXPECT_LT(first.start, first.end);
        EXPECT_LE(first.end, second.start);
        EXPECT_EQ(second.end, times.frame);
    }
    EXPECT_EQ(report().recorded_passes, 0U);
}

class Histories : public Scene {
protected:
    /// Returns last frame's value and whether it is valid; writes `value` if given.
    std::pair<float, bool> step(std::optional<float> value, Extent extent = {2, 2}) {
        Frame f = gpu().begin_frame();
        const auto [previous, current, valid] = f.history(history, "history", {Format::r32f, extent});
        if (value) {
            f.clear(current, {.color = {-1}});
            std::ignore = f.read_back(current);
            f.dispatch(paint(), threads(extent), {current, grey(*value)}); // A later edit in place.
        }
        return {result_of<float>(f, previous)[0], valid};
    }

    History history;
};

TEST_F(Histories, CarryTheLastWriteAcrossIdleFrames) {
    EXPECT_EQ(step(1), std::pair(0.F, false));
    EXPECT_EQ(step(2), std::pair(1.F, true));
    EXPECT_EQ(step({}), std::pair(2.F, true));
    for (int idle = 0; idle < 3; ++idle) run(gpu().begin_frame());
    EXPECT_EQ(step(3), std::pair(2.F, true));
    EXPECT_EQ(step(4), std::pair(3.F, true));
}

TEST_F(Histories, AreZeroAndInvalidAfterAResizeOrAReset) {
    step(1);
    step(2);
    EXPECT_EQ(step(3, {4, 4}), std::pair(0.F, false));
    EXPECT_EQ(step(4, {4, 4}), std::pair(3.F, true));
    history.reset();
    EXPECT_EQ(step(5, {4, 4}), std::pair(0.F, false));
}

TEST_F(Histories, IgnoreFramesThatFail) {
    step(1);
    const auto misuse = [&](auto&& declare) {
        Frame f = gpu().begin_frame();
        declare(f, f.history(history, "history", {Format::r32f, {2, 2}}));
        return submit(f);
    };
    EXPECT_TRUE(fails(misuse([](Frame& f, const auto& it) { f.copy(it.current, it.previous); }),
                      ErrorCode::unwritten_read, {"'history'"}));
    EXPECT_TRUE(fails(misuse([](Frame& f, const auto& it) { f.clear(it.current), f.clear(it.previous); }),
                      ErrorCode::unsuitable_access, {"read-only"}));
    EXPECT_EQ(step(2), std::pair(1.F, true));
}

TEST_F(Histories, WorkForBuffersToo) {
    for (const uint expected : {1, 4, 13}) {
        Frame f = gpu().begin_frame();
        const auto sum = f.history<uint>(history, "sum");
        f.dispatch(mix(), groups(1), {sum.previous, f.data(Words{1}), sum.current}).on(Queue::compute);
        EXPECT_THAT(result_of(f, sum.current), ElementsAre(expected));
    }
}

} // namespace
} // namespace weft::test
