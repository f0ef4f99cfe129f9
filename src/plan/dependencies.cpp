// Every use depends on the last writers of its range, and every read comes before the next writers. So
// two walks, one in each direction, find all hazards, and neither has to keep lists of readers.
#include "base/fail.hpp"
#include "plan/analyse.hpp"
#include "plan/lists.hpp"
#include "plan/uses.hpp"

namespace weft::plan {
namespace {

/// A thousand passes that each write a slice, and a thousand that read them all, make a million.
constexpr std::size_t max_dependencies = 1U << 24;

/// The nearest writer of every range, on the side that a walk over the passes comes from.
class Writers {
public:
    explicit Writers(const FrameDescription& frame)
        : frame_(frame), writers_(frame, Writer{}), last_asker_(frame.uses.size(), no_use) {}

    /// Calls `visit(pass, use)` once for each nearest writer of some of the range.
    template <class Visit>
    void for_each(UseId asker, Visit visit) {
        writers_.for_each(frame_.uses[asker], [&](Writer writer) {
            if (writer.use != no_use && std::exchange(last_asker_[writer.use], asker) != asker)
                visit(writer.pass, writer.use);
        });
    }

    void add(PassId pass) {
        for (const UseId use : use_ids(frame_.passes[pass]))
            if (writes(frame_.uses[use].effect)) writers_.assign(frame_.uses[use], {pass, use});
    }

private:
    struct Writer {
        PassId pass{};
        UseId use = no_use;

        bool operator==(const Writer&) const = default;
    };

    const FrameDescription& frame_;
    UseMap<Writer> writers_;
    Table<UseId, UseId> last_asker_;
};

Result<> check_count(const FrameDescription& frame, const Graph& graph, PassId pass, UseId use) {
    if (graph.dependencies.size() <= max_dependencies) return {};
    return fail(ErrorCode::limit_exceeded,
                "with the use of '{}' in pass '{}', there are more than {} dependencies",
                frame.resources[frame.uses[use].resource].name, frame.passes[pass].name, max_dependencies);
}

Result<> add_hazards_after_writes(const FrameDescription& frame, Graph& graph) {
    Writers writers(frame);
    for (const PassId pass : frame.passes.ids()) {
        if (!graph.live[pass]) continue;
        for (const UseId id : use_ids(frame.passes[pass])) {
            const Use& use = frame.uses[id];
            const Hazard hazard = reads(use.effect) ? Hazard::read_after_write : Hazard::write_after_write;
            graph.contents[id].before = frame.resources[use.resource].imported;
            writers.for_each(id, [&](PassId writer, UseId write) {
                graph.contents[id].before = true;
                graph.dependencies.push_back({writer, pass, write, id, hazard});
            });
            WEFT_TRY(check_count(frame, graph, pass, id));
        }
        writers.add(pass);
    }
    return {};
}

Result<> add_hazards_after_reads(const FrameDescription& frame, Graph& graph) {
    Writers writers(frame);
    for (auto index = static_cast<std::uint32_t>(frame.passes.size()); index-- > 0;) {
        const PassId pass{index};
        if (!graph.live[pass]) continue;
        for (const UseId id : use_ids(frame.passes[pass])) {
            if (writes(frame.uses[id].effect)) continue;
            writers.for_each(id, [&](PassId writer, UseId write) {
                graph.dependencies.push_back({pass, writer, id, write, Hazard::write_after_read});
            });
            WEFT_TRY(check_count(frame, graph, pass, id));
        }
        writers.add(pass);
    }
    return {};
}

void add_fences(const FrameDescription& frame, Graph& graph) {
    std::optional<PassId> last_signal;
    std::vector<PassId> waits_since;
    for (const PassId id : frame.passes.ids()) {
        const Pass& pass = frame.passes[id];
        if (!(pass.waits || pass.signals) || !graph.live[id]) continue;
        const auto follow = [&](PassId earlier) {
            graph.dependencies.push_back({.earlier = earlier, .later = id, .hazard = Hazard::fence});
        };
        if (last_signal) follow(*last_signal);
        if (pass.signals) {
            std::ranges::for_each(waits_since, follow);
            waits_since.clear();
            last_signal = id;
        } else {
            waits_since.push_back(id);
        }
    }
}

} // namespace

Result<> find_dependencies(const FrameDescription& frame, Graph& graph) {
    graph.dependencies.reserve(frame.uses.size());
    WEFT_TRY(add_hazards_after_writes(frame, graph));
    WEFT_TRY(add_hazards_after_reads(frame, graph));
    add_fences(frame, graph);
    if (!std::ranges::is_sorted(graph.dependencies, {}, &Dependency::later))
        graph.dependencies = sorted_by(graph.dependencies, frame.passes.size(), &Dependency::later);
    return {};
}

} // namespace weft::plan
