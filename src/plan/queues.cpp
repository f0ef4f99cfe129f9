#include "plan/queues.hpp"

#include "plan/levels.hpp"

#include <algorithm>

namespace weft::plan {
namespace {

/// A batch before it has its place in a submission. Ids follow the levels.
enum class DraftId : std::uint32_t {};

struct Draft {
    Queue queue = Queue::graphics;
    bool starts_submission = false;
    bool ends_submission = false;
    Clock awaited{}; ///< For each queue, one past the draft to wait for; zero for none.
    SubmissionId submission{};
};

struct Drafts {
    Table<DraftId, Draft> drafts{};
    Table<TaskId, DraftId> draft_of{};
    Lists<DraftId, TaskId> tasks{};
};

void raise(Clock& clock, const Clock& other) {
    for (std::size_t queue = 0; queue < queue_count; ++queue)
        clock[queue] = std::max(clock[queue], other[queue]);
}

Drafts draft_batches(const TaskGraph& graph, const Levels& levels) {
    const auto cell = [&](TaskId task) { return cell_of(levels[task], graph.tasks[task].queue); };
    constexpr DraftId unused{~0U};
    std::vector<DraftId> cells(count_levels(levels) * queue_count, unused);
    for (const TaskId task : levels.ids()) cells[cell(task)] = {};

    Drafts result;
    result.drafts.reserve(std::min(cells.size(), levels.size()));
    for (std::size_t index = 0; index < cells.size(); ++index)
        if (cells[index] != unused)
            cells[index] = result.drafts.add({.queue = static_cast<Queue>(index % queue_count)});
    result.draft_of.resize(levels.size());
    for (const TaskId task : levels.ids()) result.draft_of[task] = cells[cell(task)];

    // Within a batch, tasks that wait come first and one that signals comes last.
    const auto rank_of = [](const Task& task) { return task.waits ? 0 : 1 + int{task.signals}; };
    result.tasks = Lists<DraftId, TaskId>::gather(result.drafts.size(), [&](auto add) {
        for (const int rank : {0, 1, 2})
            for (const TaskId task : levels.ids())
                if (rank_of(graph.tasks[task]) == rank) add(result.draft_of[task], task);
    });
    return result;
}

/// For each draft and queue, one past the latest draft there that it has to follow.
Table<DraftId, Clock> find_needs(const TaskGraph& graph, std::span<const ExtraWait> extra_waits,
                                 const Drafts& drafts) {
    Table<DraftId, Clock> needs(drafts.drafts.size());
    const auto add = [&](TaskId earlier, TaskId later) {
        std::uint32_t& need = needs[drafts.draft_of[later]].at(graph.tasks[earlier].queue);
        need = std::max(need, std::to_underlying(drafts.draft_of[earlier]) + 1);
    };
    for (const TaskId task : graph.tasks.ids())
        for (const TaskId predecessor : graph.predecessors[task]) add(predecessor, task);
    for (const ExtraWait& wait : extra_waits) add(wait.earlier, wait.later);
    return needs;
}

/// Waits only for what neither the queue's earlier waits nor the draft's other wait already imply.
void choose_waits(const Table<DraftId, Clock>& needs, Drafts& drafts) {
    Table<DraftId, Clock> finished(drafts.drafts.size());
    std::array<Clock, queue_count> queue_clocks{};
    for (const DraftId id : drafts.drafts.ids()) {
        Draft& draft = drafts.drafts[id];
        Clock& clock = queue_clocks[std::to_underlying(draft.queue)];
        Clock latest_first = needs[id];
        std::ranges::sort(latest_first, std::greater{});
        for (const std::uint32_t need : latest_first) {
            if (need == 0) break;
            Draft& source = drafts.drafts[DraftId{need - 1}];
            if (need <= clock.at(source.queue)) continue;
            raise(clock, finished[DraftId{need - 1}]);
            draft.awaited.at(source.queue) = need;
            draft.starts_submission = source.ends_submission = true;
        }
        clock.at(draft.queue) = std::to_underlying(id) + 1;
        finished[id] = clock;
    }
}

/// Submissions are numbered by their first levels, so each waits only for earlier ones.
Lists<SubmissionId, DraftId> cut_submissions(const TaskGraph& graph, Drafts& drafts) {
    std::array<std::optional<SubmissionId>, queue_count> open{};
    std::uint32_t count = 0;
    for (const DraftId id : drafts.drafts.ids()) {
        Draft& draft = drafts.drafts[id];
        for (const TaskId task : drafts.tasks[id]) {
            draft.starts_submission |= graph.tasks[task].waits;
            draft.ends_submission |= graph.tasks[task].signals;
        }
        std::optional<SubmissionId>& submission = open[std::to_underlying(draft.queue)];
        if (!submission || draft.starts_submission) submission = SubmissionId{count++};
        draft.submission = *submission;
        if (draft.ends_submission) submission.reset();
    }
    return Lists<SubmissionId, DraftId>::gather(count, [&](auto add) {
        for (const DraftId id : drafts.drafts.ids()) add(drafts.drafts[id].submission, id);
    });
}

void add_batch(const TaskGraph& graph, Queue queue, std::span<const TaskId> tasks, Plan& plan) {
    const auto first_step = static_cast<std::uint32_t>(plan.steps.size());
    const BatchId batch = plan.batches.add({.queue = queue});
    for (const TaskId task : tasks) {
        for (const PassId pass : graph.passes[task]) {
            plan.steps.push_back({.pass = pass, .continues_rendering = pass != graph.passes[task].front()});
            plan.batch_of[pass] = batch;
        }
    }
    plan.batches[batch].steps = slice_since(first_step, plan.steps);
}

void add_submission(const TaskGraph& graph, const Drafts& drafts, std::span<const DraftId> members,
                    Plan& plan) {
    const Draft& first = drafts.drafts[members.front()];
    const std::size_t first_wait = plan.waits.size();
    for (const std::uint32_t awaited : first.awaited)
        if (awaited != 0) plan.waits.push_back(drafts.drafts[DraftId{awaited - 1}].submission);
    const std::size_t first_batch = plan.batches.size();
    for (const DraftId id : members) add_batch(graph, first.queue, drafts.tasks[id], plan);
    plan.submissions.add({.queue = first.queue,
                          .batches = slice_since(first_batch, plan.batches),
                          .waits = slice_since(first_wait, plan.waits)});
}

// Whatever a queue's first submission waits for in this frame has itself waited for earlier frames.
void wait_for_earlier_frames(Plan& plan) {
    std::array<bool, queue_count> started{};
    for (Submission& submission : plan.submissions)
        if (!std::exchange(started[std::to_underlying(submission.queue)], true))
            submission.waits_for_earlier_frames = submission.waits.count == 0;
}

Clocks find_clocks(const Plan& plan) {
    Clocks clocks;
    clocks.reserve(plan.batches.size());
    std::array<Clock, queue_count> queue_clocks{};
    for (const Submission& submission : plan.submissions) {
        Clock& clock = queue_clocks[std::to_underlying(submission.queue)];
        for (const SubmissionId wait : submission.waits.of(plan.waits)) {
            const Submission& source = plan.submissions[wait];
            const std::uint32_t end = source.batches.first + source.batches.count;
            raise(clock, clocks[BatchId{end - 1}]);
            clock.at(source.queue) = std::max(clock.at(source.queue), end);
        }
        for (std::uint32_t index = 0; index < submission.batches.count; ++index) {
            clock.at(submission.queue) = submission.batches.first + index;
            clocks.add(clock);
        }
    }
    return clocks;
}

} // namespace

Clocks arrange_queues(const TaskGraph& graph, const Levels& levels, std::span<const ExtraWait> extra_waits,
                      std::size_t pass_count, Plan& plan) {
    plan.batch_of.assign(pass_count, no_batch);
    if (levels.empty()) return {};

    Drafts drafts = draft_batches(graph, levels);
    choose_waits(find_needs(graph, extra_waits, drafts), drafts);
    const Lists<SubmissionId, DraftId> submissions = cut_submissions(graph, drafts);
    plan.batches.reserve(drafts.drafts.size());
    plan.steps.reserve(pass_count);
    for (const SubmissionId id : submissions.ids()) add_submission(graph, drafts, submissions[id], plan);
    wait_for_earlier_frames(plan);
    return find_clocks(plan);
}

} // namespace weft::plan
