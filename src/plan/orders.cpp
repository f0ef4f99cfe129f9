#include "plan/orders.hpp"

namespace weft::plan {
namespace {

/// How many levels below the highest so far `fold` looks, which keeps it linear.
constexpr Level fold_reach = 128;

/// For each task, the largest transient that it or an ancestor uses. Unlike a sum, that is the same for all
/// users of one large resource, so they run together and it dies early.
Table<TaskId, Bytes> find_appetites(const TaskGraph& graph) {
    Table<TaskId, Bytes> appetites(graph.tasks.size());
    for (const TaskId task : appetites.ids()) {
        Bytes& appetite = appetites[task];
        for (const ResourceId resource : graph.transients[task])
            appetite = std::max(appetite, graph.sizes[resource]);
        for (const TaskId predecessor : graph.predecessors[task])
            appetite = std::max(appetite, appetites[predecessor]);
    }
    return appetites;
}

class Folder {
public:
    Folder(const TaskGraph& graph, Bytes cap)
        : graph_(graph), cap_(cap), levels_(graph.tasks.size()), progress_(graph.sizes.size()) {
        profile_.reserve(graph.tasks.size() + 1);
        profile_.emplace_back();
    }

    Level add(TaskId task) {
        Level lowest = std::max(after_predecessors(graph_, levels_, task), unused_level() - fold_reach);
        Bytes fresh{};
        for (const ResourceId resource : graph_.transients[task]) {
            lowest = std::max(lowest, progress_[resource].span.first);
            fresh += graph_.sizes[resource] * std::uint64_t{progress_[resource].users == 0};
        }
        const Level level = fresh == Bytes{} ? lowest : claim(fresh, lowest);
        if (level == unused_level()) profile_.push_back(profile_.back());
        for (const ResourceId resource : graph_.transients[task]) add_user(resource, level);
        return levels_[task] = level;
    }

    Levels levels() && { return std::move(levels_); }

private:
    struct Progress {
        LevelSpan span{};
        std::uint32_t users = 0; ///< That have a level.
    };

    [[nodiscard]] Level unused_level() const { return static_cast<Level>(profile_.size()) - 1; }

    /// Adds the bytes to all levels from the lowest that has room for them on.
    Level claim(Bytes bytes, Level lowest) {
        Level level = unused_level();
        profile_[level] += bytes;
        while (level > lowest && profile_[level - 1] + bytes <= cap_) profile_[--level] += bytes;
        return level;
    }

    void add_user(ResourceId resource, Level level) {
        auto& [span, users] = progress_[resource];
        span = {users == 0 ? level : span.first, std::max(span.last, level)};
        if (++users < graph_.users[resource].size()) return;
        for (Bytes& alive : std::span(profile_).subspan(span.last + 1)) alive -= graph_.sizes[resource];
    }

    const TaskGraph& graph_;
    Bytes cap_;
    Levels levels_;
    Table<ResourceId, Progress> progress_;
    /// The last entry stands for all unused levels: a resource lasts until its last user has a level.
    std::vector<Bytes> profile_;
};

} // namespace

Order declared_order(const TaskGraph& graph) {
    Order order(graph.tasks.size());
    for (const TaskId task : graph.tasks.ids()) order[std::to_underlying(task)] = task;
    return order;
}

Order depth_first_order(const TaskGraph& graph) {
    enum class State : std::uint8_t { unseen, open, done };
    const Table<TaskId, Bytes> appetites = find_appetites(graph);
    const auto goes_later = [&](TaskId a, TaskId b) {
        return std::pair(appetites[a], b) < std::pair(appetites[b], a);
    };
    Table<TaskId, State> states(graph.tasks.size());
    Order order;
    order.reserve(graph.tasks.size());
    std::vector<TaskId> stack;
    for (const TaskId task : states.ids())
        if (graph.successors[task].empty()) stack.push_back(task);
    std::ranges::reverse(stack);

    while (!stack.empty()) {
        const TaskId task = stack.back();
        if (states[task] == State::unseen) {
            states[task] = State::open;
            const std::ptrdiff_t first = std::ssize(stack);
            for (const TaskId predecessor : graph.predecessors[task])
                if (states[predecessor] == State::unseen) stack.push_back(predecessor);
            std::sort(stack.begin() + first, stack.end(), goes_later);
        } else {
            if (std::exchange(states[task], State::done) == State::open) order.push_back(task);
            stack.pop_back();
        }
    }
    return order;
}

Order order_of(const Levels& levels) {
    return sorted_by(levels.ids(), count_levels(levels), [&](TaskId task) { return levels[task]; });
}

Levels unfold(const Order& order) {
    Levels levels(order.size());
    for (Level level = 0; const TaskId task : order) levels[task] = level++;
    return levels;
}

std::optional<Levels> fold(const TaskGraph& graph, const Order& order, Bytes cap, Level level_count) {
    Folder folder(graph, cap);
    for (const TaskId task : order)
        if (folder.add(task) >= level_count) return std::nullopt;
    return std::move(folder).levels();
}

} // namespace weft::plan
