#include "plan/rendering_scopes.hpp"

#include <algorithm>
#include <ranges>

namespace weft::plan {
namespace {

auto attachments(const FrameDescription& frame, PassId pass) {
    return frame.uses_of(pass) | std::views::filter([](const Use& use) { return is_attachment(use.access); });
}

bool could_continue(const FrameDescription& frame, PassId earlier, PassId later) {
    const Pass& first = frame.passes[earlier];
    const Pass& second = frame.passes[later];
    if (first.own_rendering || second.own_rendering || first.signals || second.waits) return false;
    const auto continues = [](const Use& a, const Use& b) {
        return a.resource == b.resource && a.access == b.access && a.mips == b.mips && a.layers == b.layers &&
               b.effect != Effect::overwrite;
    };
    return std::ranges::equal(attachments(frame, earlier), attachments(frame, later), continues);
}

/// A pass that writes anything but its attachments would start lifetimes early.
bool may_move_up(const FrameDescription& frame, PassId pass) {
    const auto harmless = [](const Use& use) { return !writes(use.effect) || is_attachment(use.access); };
    return !frame.passes[pass].signals && std::ranges::all_of(frame.uses_of(pass), harmless);
}

/// Within a rendering scope, the rasteriser orders attachments and nothing else.
bool rasteriser_orders(const FrameDescription& frame, const Dependency& dependency) {
    if (dependency.hazard == Hazard::fence) return false;
    const auto only_attached = [&](const Use& use) {
        return use.resource != frame.uses[dependency.later_use].resource || is_attachment(use.access);
    };
    return std::ranges::all_of(frame.uses_of(dependency.earlier), only_attached) &&
           std::ranges::all_of(frame.uses_of(dependency.later), only_attached);
}

/// For each pass, the longest chain of passes that starts with it.
Table<PassId, Level> find_tails(const Graph& graph) {
    Table<PassId, Level> tails(graph.live.size(), 1);
    for (const Dependency& dependency : graph.dependencies | std::views::reverse)
        tails[dependency.earlier] = std::max(tails[dependency.earlier], tails[dependency.later] + 1);
    return tails;
}

/// Takes the live passes in order. Sharing a scope never lengthens the critical path.
class Grouper {
public:
    Grouper(const FrameDescription& frame, const Graph& graph, Sharing sharing, Table<TaskId, Task>& tasks)
        : frame_(frame), sharing_(sharing), tasks_(tasks), tails_(find_tails(graph)),
          critical_path_(tails_.empty() ? 0 : std::ranges::max(tails_)),
          task_of_(frame.passes.size(), no_task), last_scope_(frame.resources.size(), no_task) {
        groups_.reserve(frame.passes.size());
    }

    void add(PassId pass, std::span<const Dependency> dependencies) {
        auto attached = attachments(frame_, pass);
        if (sharing_ == Sharing::none || frame_.passes[pass].kind != PassKind::raster || attached.empty())
            return join(start_task(pass), pass, dependencies);
        TaskId& scope = last_scope_[attached.front().resource];
        if (scope == no_task || !can_join(scope, pass, dependencies)) scope = start_task(pass);
        join(scope, pass, dependencies);
    }

    Table<PassId, TaskId> task_of() && { return std::move(task_of_); }

private:
    struct Group {
        PassId last{};
        Level earliest = 0;
        Level tail = 0;
        TaskId batch_start{}; ///< The first task of its batch, if all ran in declared order.
    };

    [[nodiscard]] bool can_join(TaskId scope, PassId pass, std::span<const Dependency> dependencies) const {
        const Group& group = groups_[scope];
        const bool neighbour = &group == &groups_.back();
        if (!neighbour && (sharing_ != Sharing::any || !may_move_up(frame_, pass))) return false;
        if (!could_continue(frame_, group.last, pass)) return false;
        Level earliest = group.earliest;
        for (const Dependency& dependency : dependencies) {
            const TaskId source = task_of_[dependency.earlier];
            if (source == scope) {
                if (!rasteriser_orders(frame_, dependency)) return false;
                continue;
            }
            earliest = std::max(earliest, groups_[source].earliest + 1);
            // Other tasks may already follow an older scope, so nothing may hold that back.
            if (!neighbour && (source >= group.batch_start || earliest > group.earliest)) return false;
        }
        return earliest + std::max(group.tail, tails_[pass]) <= critical_path_;
    }

    TaskId start_task(PassId id) {
        const Pass& pass = frame_.passes[id];
        const bool new_batch = tasks_.empty() || pass.waits || tasks_.back().signals;
        const TaskId task = tasks_.add({.queue = pass.queue, .waits = pass.waits});
        return groups_.add({.batch_start = new_batch ? task : groups_.back().batch_start});
    }

    void join(TaskId task, PassId pass, std::span<const Dependency> dependencies) {
        Group& group = groups_[task];
        for (const Dependency& dependency : dependencies) {
            const TaskId source = task_of_[dependency.earlier];
            if (source == task) continue;
            group.earliest = std::max(group.earliest, groups_[source].earliest + 1);
            if (source >= group.batch_start) group.batch_start = task;
        }
        group.last = pass;
        group.tail = std::max(group.tail, tails_[pass]);
        tasks_[task].signals = frame_.passes[pass].signals;
        task_of_[pass] = task;
    }

    const FrameDescription& frame_;
    Sharing sharing_;
    Table<TaskId, Task>& tasks_;
    Table<PassId, Level> tails_;
    Level critical_path_;
    Table<PassId, TaskId> task_of_;
    Table<TaskId, Group> groups_;
    Table<ResourceId, TaskId> last_scope_; ///< By its first attachment.
};

} // namespace

Table<PassId, TaskId> group_passes(const FrameDescription& frame, const Graph& graph,
                                   const Incoming& incoming, Sharing sharing, Table<TaskId, Task>& tasks) {
    Grouper grouper(frame, graph, sharing, tasks);
    for (const PassId pass : frame.passes.ids())
        if (graph.live[pass]) grouper.add(pass, incoming[pass]);
    return std::move(grouper).task_of();
}

} // namespace weft::plan
