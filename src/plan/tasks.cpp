#include "plan/tasks.hpp"

#include <algorithm>
#include <ranges>

namespace weft::plan {
namespace {

/// Hands out the dependencies that end at each pass, for passes asked about in order.
class Incoming {
public:
    explicit Incoming(const Graph& graph) : rest_(graph.dependencies) {}

    std::span<const Dependency> take(PassId pass) {
        std::size_t count = 0;
        while (count < rest_.size() && rest_[count].later == pass) ++count;
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }

private:
    std::span<const Dependency> rest_;
};

auto attachments(const FrameDescription& frame, PassId pass) {
    return frame.uses_of(pass) | std::views::filter([](const Use& use) { return is_attachment(use.access); });
}

bool could_continue(const FrameDescription& frame, PassId earlier, PassId later) {
    const Pass& first = frame.passes[earlier];
    const Pass& second = frame.passes[later];
    if (first.kind != PassKind::raster || second.kind != PassKind::raster) return false;
    if (first.own_rendering || second.own_rendering || first.signals || second.waits) return false;
    const auto continues = [](const Use& a, const Use& b) {
        return a.resource == b.resource && a.access == b.access && a.mips == b.mips && a.layers == b.layers &&
               b.effect != Effect::overwrite;
    };
    return !attachments(frame, later).empty() &&
           std::ranges::equal(attachments(frame, earlier), attachments(frame, later), continues);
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

/// Gives each live pass a task. A pass joins the rendering scope of the live pass before it, unless
/// holding that scope back for it would lengthen the critical path.
Table<PassId, TaskId> group_passes(const FrameDescription& frame, const Graph& graph, bool share_rendering,
                                   Table<TaskId, Task>& tasks) {
    const Table<PassId, Level> tails = find_tails(graph);
    const Level critical_path = tails.empty() ? 0 : std::ranges::max(tails);
    Table<PassId, TaskId> task_of(frame.passes.size(), no_task);
    Levels earliest;
    earliest.reserve(frame.passes.size());
    Incoming incoming(graph);
    PassId previous{};
    Level open_tail = 0;
    for (const PassId pass : frame.passes.ids()) {
        if (!graph.live[pass]) continue;
        const TaskId open = task_of[previous];
        bool joins = share_rendering && open != no_task && could_continue(frame, previous, pass);
        Level after_others = 0;
        Level after_open = 0;
        for (const Dependency& dependency : incoming.take(pass)) {
            const TaskId source = task_of[dependency.earlier];
            Level& after = source == open ? after_open : after_others;
            after = std::max(after, earliest[source] + 1);
            joins = joins && (source != open || rasteriser_orders(frame, dependency));
        }
        open_tail = std::max(open_tail, tails[pass]);
        if (joins && std::max(earliest[open], after_others) + open_tail <= critical_path) {
            task_of[pass] = open;
            earliest[open] = std::max(earliest[open], after_others);
        } else {
            task_of[pass] = tasks.add({.queue = frame.passes[pass].queue, .waits = frame.passes[pass].waits});
            earliest.add(std::max(after_open, after_others));
            open_tail = tails[pass];
        }
        tasks.back().signals = frame.passes[pass].signals;
        previous = pass;
    }
    return task_of;
}

void link_tasks(const Graph& graph, const Table<PassId, TaskId>& task_of, TaskGraph& result) {
    Table<TaskId, TaskId> last_successor(result.tasks.size(), no_task);
    Incoming incoming(graph);
    result.predecessors.reserve(result.tasks.size(), graph.dependencies.size());
    for (const TaskId task : result.tasks.ids()) {
        for (const PassId pass : result.passes[task])
            for (const Dependency& dependency : incoming.take(pass))
                if (const TaskId source = task_of[dependency.earlier];
                    source != task && std::exchange(last_successor[source], task) != task)
                    result.predecessors.add(source);
        result.predecessors.close();
    }
    result.successors = result.predecessors.inverted(result.tasks.size());
}

void link_transients(const FrameDescription& frame, TaskGraph& result) {
    Table<ResourceId, TaskId> last_user(frame.resources.size(), no_task);
    result.sizes.resize(frame.resources.size());
    result.transients.reserve(result.tasks.size(), frame.uses.size());
    for (const TaskId task : result.tasks.ids()) {
        for (const PassId pass : result.passes[task]) {
            for (const Use& use : frame.uses_of(pass)) {
                const Resource& resource = frame.resources[use.resource];
                if (resource.imported || std::exchange(last_user[use.resource], task) == task) continue;
                result.transients.add(use.resource);
                result.sizes[use.resource] = resource.memory.size;
            }
        }
        result.transients.close();
    }
    result.users = result.transients.inverted(frame.resources.size());
}

} // namespace

TaskGraph make_tasks(const FrameDescription& frame, const Graph& graph, bool share_rendering) {
    TaskGraph result;
    result.tasks.reserve(frame.passes.size());
    const Table<PassId, TaskId> task_of = group_passes(frame, graph, share_rendering, result.tasks);
    result.passes = Lists<TaskId, PassId>::gather(result.tasks.size(), [&](auto add) {
        for (const PassId pass : task_of.ids())
            if (task_of[pass] != no_task) add(task_of[pass], pass);
    });
    link_tasks(graph, task_of, result);
    link_transients(frame, result);
    return result;
}

} // namespace weft::plan
