#include "verify/checks.hpp"

namespace weft::plan::verifier {
namespace {

enum class OperationId : std::uint32_t {};

/// Replacing one by the other changes nothing but the position.
bool alike(const Operation& a, const Operation& b) {
    if (a.at.queue != b.at.queue || a.touch != b.touch) return false;
    if (!a.initialisation || !b.initialisation) return a.initialisation == b.initialisation;
    return a.initialisation->source_stages == b.initialisation->source_stages &&
           a.initialisation->destination == b.initialisation->destination;
}

void keep_outermost(std::vector<Operation>& list, const Operation& operation, auto further_out) {
    const auto twin =
        std::ranges::find_if(list, [&](const Operation& kept) { return alike(kept, operation); });
    if (twin == list.end())
        list.push_back(operation);
    else if (further_out(operation.at.calls_before, twin->at.calls_before))
        *twin = operation;
}

/// Runs through the operations in their declared order, and asks the timeline about each conflict.
class Replay {
public:
    Replay(const FrameDescription& frame, const Plan& plan, const Cells& cells, const Timeline& timeline)
        : frame_(frame), plan_(plan), cells_(cells), timeline_(timeline), histories_(cells.size()),
          renderings_(frame.passes.size()), lifetimes_(frame.resources.size()) {
        const Step* first = nullptr;
        for (const Step& step : plan.steps)
            renderings_[step.pass] = first = step.continues_rendering ? first : &step;
    }

    Result<Lifetimes> run() && {
        for (const BatchId batch : plan_.batches.ids())
            for (const Initialisation& transition :
                 plan_.batches[batch].initialisations.of(plan_.initialisations))
                WEFT_TRY(initialise(batch, transition));
        for (const PassId pass : frame_.passes.ids())
            if (plan_.graph.live[pass]) WEFT_TRY(run_pass(pass));
        for (const ResourceId resource : frame_.resources.ids())
            cells_.of(resource).for_each(
                [&](std::size_t cell) { end_life(lifetimes_[resource], histories_[cell]); });
        return std::move(lifetimes_);
    }

private:
    struct History {
        std::vector<OperationId> writes{}; ///< Of the last pass that wrote.
        std::vector<OperationId> reads{};  ///< Of that pass and later ones.
        bool read_since = false;           ///< By a later one.
    };
    struct Pending {
        OperationId operation;
        Cells::Block cells;
        Need need;
    };

    Result<> initialise(BatchId batch, const Initialisation& transition) {
        const std::string& name = frame_.resources[transition.image].name;
        if (plan_.placements[transition.image].heap == no_heap)
            return fault("'{}' is initialised, but is not a placed transient", name);
        const Cells::Block cells = cells_.of(transition);
        if (cells.any_of([&](std::size_t cell) { return !histories_[cell].writes.empty(); }))
            return fault("part of '{}' is initialised twice", name);
        const OperationId id = operations_.add({.at = timeline_.initialisation_position(batch),
                                                .initialisation = &transition,
                                                .resource = transition.image});
        cells.for_each([&](std::size_t cell) { histories_[cell].writes = {id}; });
        keep_outermost(lifetimes_[transition.image].first, operations_[id], std::less{});
        return {};
    }

    /// A pass's uses all see the state from before it.
    Result<> run_pass(PassId pass) {
        list_operations(pass);
        for (const Pending& pending : pending_) WEFT_TRY(check(pending));
        for (const Pending& pending : pending_)
            pending.cells.for_each([&](std::size_t cell) { histories_[cell].read_since = true; });
        for (const Pending& pending : pending_)
            if (operations_[pending.operation].writes())
                pending.cells.for_each([&](std::size_t cell) { histories_[cell] = {}; });
        for (const Pending& pending : pending_) {
            const auto list = operations_[pending.operation].writes() ? &History::writes : &History::reads;
            pending.cells.for_each(
                [&](std::size_t cell) { (histories_[cell].*list).push_back(pending.operation); });
        }
        return {};
    }

    void list_operations(PassId pass) {
        const std::span<const Use> uses = frame_.uses_of(pass);
        const bool resolves = std::ranges::contains(uses, Access::resolve, &Use::access);
        pending_.clear();
        std::uint32_t index = frame_.passes[pass].first_use;
        for (const Use& use : uses) {
            const auto add = [&](Touch touch, bool reads_earlier_contents) {
                const OperationId id =
                    operations_.add({.at = timeline_.position(plan_.batch_of[pass]),
                                     .touch = touch,
                                     .resource = use.resource,
                                     .pass = pass,
                                     .rendering = is_attachment(use.access) ? renderings_[pass] : nullptr});
                pending_.push_back({id, cells_.of(use), {reads_earlier_contents, true}});
            };
            add(touch_of(use, plan_.graph.contents[UseId{index++}].before), true);
            if (resolves && use.access == Access::depth) add(resolve_source, use.effect != Effect::overwrite);
        }
        asked_by_.resize(operations_.size(), OperationId{~0U});
    }

    Result<> check(const Pending& pending) {
        Result<> result;
        pending.cells.for_each([&](std::size_t cell) {
            if (result) result = check_cell(pending, histories_[cell]);
        });
        return result;
    }

    Result<> check_cell(const Pending& pending, const History& history) {
        const Operation& operation = operations_[pending.operation];
        if (history.writes.empty()) {
            const Resource& resource = frame_.resources[operation.resource];
            if (resource.kind == ResourceKind::image && !resource.imported)
                return fault("pass '{}' uses a part of '{}' that is never initialised",
                             frame_.passes[operation.pass].name, resource.name);
            keep_outermost(lifetimes_[operation.resource].first, operation, std::less{});
        }
        // Once readers stand between two writes, waiting for them is enough.
        const Need need{pending.need.visible_to_read, !history.read_since};
        for (const OperationId write : history.writes) WEFT_TRY(check_pair(write, pending.operation, need));
        if (operation.writes())
            for (const OperationId read : history.reads)
                if (std::exchange(asked_by_[read], pending.operation) != pending.operation)
                    WEFT_TRY(check_pair(read, pending.operation, {}));
        return {};
    }

    Result<> check_pair(OperationId earlier_id, OperationId later_id, Need need) const {
        const Operation& earlier = operations_[earlier_id];
        const Operation& later = operations_[later_id];
        // Rasterisation order covers the attachments of one rendering scope.
        if (earlier.rendering && earlier.rendering == later.rendering) return {};
        return require(frame_, timeline_, earlier, later, need);
    }

    void end_life(Lifetime& lifetime, const History& history) const {
        for (const OperationId id : history.reads)
            keep_outermost(lifetime.last_reads, operations_[id], std::greater{});
        for (const OperationId id : history.writes)
            keep_outermost(history.read_since ? lifetime.read_writes : lifetime.last_writes, operations_[id],
                           std::greater{});
    }

    const FrameDescription& frame_;
    const Plan& plan_;
    const Cells& cells_;
    const Timeline& timeline_;
    Table<OperationId, Operation> operations_;
    Table<OperationId, OperationId> asked_by_; ///< Spares asking about one pair again for every cell.
    std::vector<History> histories_;
    std::vector<Pending> pending_; ///< Of the current pass.
    Table<PassId, const Step*> renderings_;
    Lifetimes lifetimes_;
};

std::string describe(const FrameDescription& frame, const Operation& operation) {
    if (operation.at.rank == 0) return "the work of earlier frames";
    const std::string& resource = frame.resources[operation.resource].name;
    if (operation.initialisation) return std::format("the initialisation of '{}'", resource);
    return std::format("the {} of '{}' in pass '{}'", operation.writes() ? "write" : "read", resource,
                       frame.passes[operation.pass].name);
}

} // namespace

Result<Lifetimes> check_hazards(const FrameDescription& frame, const Plan& plan, const Cells& cells,
                                const Timeline& timeline) {
    return Replay(frame, plan, cells, timeline).run();
}

Result<> require(const FrameDescription& frame, const Timeline& timeline, const Operation& earlier,
                 const Operation& later, Need need) {
    constexpr std::array complaints{"", "is not awaited by", "is not ordered before",
                                    "is not made available before", "is not made visible to"};
    const Lack lack = timeline.lack(earlier, later, need);
    if (lack == Lack::nothing) return {};
    const bool aliased = earlier.at.rank != 0 && earlier.resource != later.resource;
    return fault("{} {} {}{}", describe(frame, earlier), complaints[std::to_underlying(lack)],
                 describe(frame, later), aliased ? ", which shares its memory" : "");
}

} // namespace weft::plan::verifier
