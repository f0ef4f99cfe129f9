// Each test damages the planner's plans for random frames in a way that is certain to matter.
#include <weft/plan.hpp>
#include <weft/random_frame.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace weft::plan {
namespace {

class Mutations : public testing::Test {
protected:
    /// Calls `mutate` with each frame and plan in place, and checks that it had enough to do.
    void for_random_plans(bool queues, const std::function<void()>& mutate) {
        capture::RandomFrameOptions kind = capture::every_random_feature;
        kind.queues = queues;
        for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
            frame = capture::random_frame(seed, kind);
            plan = make_plan(frame, {.goal = seed % 2 == 0 ? Goal::balanced : Goal::fastest}).value();
            ASSERT_TRUE(verify(frame, plan));
            mutate();
        }
        EXPECT_GT(mutants, 100);
    }

    void expect_noticed(const std::function<void(Plan&)>& damage) {
        Plan mutant = plan;
        damage(mutant);
        EXPECT_FALSE(verify(frame, mutant)) << frame.name;
        ++mutants;
    }

    /// Calls `mutate` with the later batch of each read of what the batch just before it wrote.
    void for_fresh_reads(const std::function<void(BatchId, const Use&, const Use&)>& mutate) {
        for_random_plans(false, [&] {
            for (const Dependency& edge : plan.graph.dependencies) {
                const BatchId batch = plan.batch_of[edge.later];
                if (edge.hazard == Hazard::read_after_write &&
                    std::to_underlying(batch) == std::to_underlying(plan.batch_of[edge.earlier]) + 1)
                    mutate(batch, frame.uses[edge.earlier_use], frame.uses[edge.later_use]);
            }
        });
    }

    FrameDescription frame;
    Plan plan;
    int mutants = 0;
};

TEST_F(Mutations, ADroppedBarrierIsNoticed) {
    for_fresh_reads([&](BatchId batch, const Use&, const Use&) {
        expect_noticed([&](Plan& mutant) { mutant.batches[batch].barrier = {}; });
    });
}

TEST_F(Mutations, ADroppedMaskBitIsNoticed) {
    for_fresh_reads([&](BatchId batch, const Use& writer, const Use& reader) {
        const auto drop = [&](Scope Barrier::* side, std::uint64_t Scope::* mask, std::uint64_t bit) {
            const Scope scope = plan.batches[batch].barrier.*side;
            // A scope for `Access::any` covers every bit anyway.
            if ((scope.stages & VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT) != 0 ||
                (scope.accesses & VK_ACCESS_2_SHADER_READ_BIT) != 0)
                return;
            expect_noticed([&](Plan& mutant) { mutant.batches[batch].barrier.*side.*mask &= ~bit; });
        };
        if (writer.access == Access::storage) {
            drop(&Barrier::source, &Scope::stages, std::bit_floor(writer.stages));
            drop(&Barrier::source, &Scope::accesses, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT);
        }
        if (reader.access == Access::sampled) {
            drop(&Barrier::destination, &Scope::stages, std::bit_floor(reader.stages));
            drop(&Barrier::destination, &Scope::accesses, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT);
        }
    });
}

TEST_F(Mutations, ADroppedInitialisationIsNoticed) {
    for_random_plans(true, [&] {
        for (std::uint32_t index = 0; index < plan.initialisations.size(); ++index) {
            expect_noticed([&](Plan& mutant) {
                mutant.initialisations.erase(mutant.initialisations.begin() + index);
                for (Batch& batch : mutant.batches) {
                    auto& [first, count] = batch.initialisations;
                    if (first > index)
                        --first;
                    else if (first + count > index)
                        --count;
                }
            });
            expect_noticed([&](Plan& mutant) { mutant.initialisations[index].source_stages = 0; });
        }
    });
}

TEST_F(Mutations, ADroppedWaitIsNoticed) {
    for_random_plans(true, [&] {
        for (const SubmissionId id : plan.submissions.ids()) {
            const Slice waits = plan.submissions[id].waits;
            for (std::uint32_t index = waits.first; index < waits.first + waits.count; ++index)
                expect_noticed([&](Plan& mutant) {
                    mutant.waits[index] = mutant.waits[waits.first + --mutant.submissions[id].waits.count];
                });
        }
    });
}

TEST_F(Mutations, ADroppedLinkToEarlierFramesIsNoticed) {
    for_random_plans(true, [&] {
        const auto on_other_queue = [&](const Batch& batch) {
            return batch.queue != plan.batches.front().queue;
        };
        expect_noticed([&](Plan& mutant) {
            for (Batch& batch : mutant.batches)
                batch.barrier.source.accesses &= ~VK_ACCESS_2_MEMORY_WRITE_BIT;
        });
        if (std::ranges::any_of(plan.batches, on_other_queue))
            expect_noticed(
                [&](Plan& mutant) { mutant.submissions.front().waits_for_earlier_frames = false; });
    });
}

TEST_F(Mutations, AMovedOffsetIsNoticed) {
    for_random_plans(true, [&] {
        for (const Step& step : plan.steps) {
            const ResourceId moved = frame.uses_of(step.pass).front().resource;
            const ResourceId other = frame.uses_of(step.pass).back().resource;
            const Placement there = plan.placements[other];
            if (moved != other && there.heap != no_heap && plan.placements[moved].heap != no_heap)
                expect_noticed([&](Plan& mutant) { mutant.placements[moved] = there; });
        }
    });
}

TEST_F(Mutations, AWrongClaimAboutLivenessIsNoticed) {
    for_random_plans(true, [&] {
        const PassId pass = plan.steps.front().pass;
        const UseId use{frame.passes[pass].first_use};
        expect_noticed([&](Plan& mutant) { mutant.graph.live.front().flip(); });
        expect_noticed([&](Plan& mutant) { mutant.graph.contents[use].before ^= true; });
        expect_noticed([&](Plan& mutant) { mutant.graph.contents[use].after ^= true; });
    });
}

TEST_F(Mutations, AnyNumberMayBeWrongWithoutACrash) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    for_random_plans(true, [&] {
        const auto scramble = [&]<class T>(T& number) {
            const T right = number;
            const std::array<std::uint64_t, 3> wrong{random() % 8, random(), ~0ULL - random() % 2};
            number = static_cast<T>(wrong[random() % wrong.size()]);
            mutants += verify(frame, plan) ? 0 : 1;
            number = right;
        };
        const auto some = [&](auto& list, auto... fields) {
            if (!list.empty()) (scramble(fields(list.at(random() % list.size()))), ...);
        };
#define FIELD(path) ([](auto& element) -> auto& { return element path; })
        some(plan.submissions, FIELD(.queue), FIELD(.batches.first), FIELD(.batches.count),
             FIELD(.waits.first), FIELD(.waits.count));
        some(plan.batches, FIELD(.queue), FIELD(.steps.first), FIELD(.steps.count),
             FIELD(.initialisations.first), FIELD(.initialisations.count));
        some(plan.initialisations, FIELD(.image), FIELD(.mips.first), FIELD(.mips.count),
             FIELD(.layers.count));
        some(plan.heaps, FIELD(.size.count), FIELD(.alignment.count));
        some(plan.placements, FIELD(.heap), FIELD(.offset.count));
        some(plan.steps, FIELD(.pass));
        some(plan.waits, FIELD());
        some(plan.batch_of, FIELD());
#undef FIELD
        expect_noticed([](Plan& mutant) { mutant = {}; });
    });
}

} // namespace
} // namespace weft::plan
