#include "plan/tasks.hpp"

#include "plan/rendering_scopes.hpp"

namespace weft::plan {
namespace {

Incoming find_incoming(const Graph& graph) {
    Incoming incoming(graph.live.size());
    for (const Dependency& dependency : graph.dependencies) {
        std::span<const Dependency>& list = incoming[dependency.later];
        list = {&dependency - list.size(), list.size() + 1};
    }
    return incoming;
}

void link_tasks(const Graph& graph, const Incoming& incoming, const Table<PassId, TaskId>& task_of,
                TaskGraph& result) {
    Table<TaskId, TaskId> last_successor(result.tasks.size(), no_task);
    result.predecessors.reserve(result.tasks.size(), graph.dependencies.size());
    for (const TaskId task : result.tasks.ids()) {
        for (const PassId pass : result.passes[task])
            for (const Dependency& dependency : incoming[pass])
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

TaskGraph make_tasks(const FrameDescription& frame, const Graph& graph, Sharing sharing) {
    const Incoming incoming = find_incoming(graph);
    TaskGraph result;
    result.tasks.reserve(frame.passes.size());
    const Table<PassId, TaskId> task_of = group_passes(frame, graph, incoming, sharing, result.tasks);
    result.passes = Lists<TaskId, PassId>::gather(result.tasks.size(), [&](auto add) {
        for (const PassId pass : task_of.ids())
            if (task_of[pass] != no_task) add(task_of[pass], pass);
    });
    link_tasks(graph, incoming, task_of, result);
    link_transients(frame, result);
    return result;
}

} // namespace weft::plan
