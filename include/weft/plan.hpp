// The planner: a pure function from a frame's description to its order, barriers and memory.
// It makes no Vulkan call, keeps no state, and gives the same plan on every run and compiler.
#pragma once

#include <weft/error.hpp>
#include <weft/frame_description.hpp>
#include <weft/plan_options.hpp>

#include <array>

namespace weft::plan {

enum class BatchId : std::uint32_t {};
enum class HeapId : std::uint32_t {};
enum class SubmissionId : std::uint32_t {};

inline constexpr BatchId no_batch{~0U};
inline constexpr HeapId no_heap{~0U};

/// The elements [first, first + count) of one of a plan's lists.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& list) const {
        return std::span(list).subspan(first, count);
    }
    bool operator==(const Slice&) const = default;
};

enum class Hazard : std::uint8_t {
    read_after_write,
    write_after_read,
    write_after_write,
    fence, ///< Passes that wait or signal keep their declared order, unless both only wait.
};

/// An edge between live passes. The uses mean nothing for `Hazard::fence`.
struct Dependency {
    PassId earlier{};
    PassId later{};
    UseId earlier_use{};
    UseId later_use{};
    Hazard hazard = Hazard::read_after_write;

    bool operator==(const Dependency&) const = default;
};

/// What the passes around a use do with its range; load and store operations follow from it.
struct Contents {
    bool before = false; ///< The resource is imported, or an earlier live pass wrote some of the range.
    bool after = false;  ///< The resource is imported, or a later live pass needs some of the range.

    bool operator==(const Contents&) const = default;
};

/// What follows from the uses alone, before memory is known.
struct Graph {
    Table<PassId, bool> live{};
    Table<UseId, Contents> contents{};
    std::vector<Dependency> dependencies{}; ///< Sorted by `later`.

    bool operator==(const Graph&) const = default;
};

/// One side of a barrier.
struct Scope {
    VkPipelineStageFlags2 stages = 0;
    VkAccessFlags2 accesses = 0;

    bool operator==(const Scope&) const = default;
};

/// A global memory barrier; there is none if it has no stages.
struct Barrier {
    Scope source{};
    Scope destination{};

    [[nodiscard]] bool empty() const { return (source.stages | destination.stages) == 0; }
    bool operator==(const Barrier&) const = default;
};

/// The transition from `UNDEFINED` to `GENERAL` with which (part of) a transient image starts its life.
struct Initialisation {
    ResourceId image{};
    Range mips{};
    Range layers{};
    VkPipelineStageFlags2 source_stages = 0;
    Scope destination{};

    bool operator==(const Initialisation&) const = default;
};

struct Step {
    PassId pass{};
    bool continues_rendering = false; ///< Runs inside the rendering scope of the step before it.

    bool operator==(const Step&) const = default;
};

/// Passes that may overlap on the GPU, and what is recorded ahead of them.
struct Batch {
    Queue queue = Queue::graphics;
    Barrier barrier{};
    Slice initialisations{}; ///< In a call of their own, after the barrier.
    Slice steps{};

    bool operator==(const Batch&) const = default;
};

/// Consecutive batches of one queue. It ends by signalling that queue's timeline. Signals and waits cover
/// all commands.
struct Submission {
    Queue queue = Queue::graphics;
    Slice batches{};
    Slice waits{}; ///< Earlier submissions of other queues.
    /// Also waits for whatever earlier frames submitted to the other queues. Earlier work on its own
    /// queue is covered by the queue's first barrier, whose source is every stage and every write.
    bool waits_for_earlier_frames = false;

    bool operator==(const Submission&) const = default;
};

struct Heap {
    Bytes size{};
    Bytes alignment{1};
    std::uint32_t type_bits = ~0U;
    bool dedicated = false; ///< Holds one resource, which requires that.

    bool operator==(const Heap&) const = default;
};

struct Placement {
    HeapId heap = no_heap; ///< `no_heap` for imports and for transients that no live pass uses.
    Bytes offset{};

    bool operator==(const Placement&) const = default;
};

/// `next` takes over bytes that `previous` was the last to hold.
struct Handover {
    ResourceId previous{};
    ResourceId next{};

    bool operator==(const Handover&) const = default;
};

struct Plan {
    Graph graph{};
    Table<SubmissionId, Submission> submissions{}; ///< In the order in which to submit them.
    Table<BatchId, Batch> batches{};               ///< Submission after submission.
    std::vector<Step> steps{};                     ///< Batch after batch.
    std::vector<Initialisation> initialisations{};
    std::vector<SubmissionId> waits{};
    Table<PassId, BatchId> batch_of{}; ///< `no_batch` for a culled pass.
    Table<HeapId, Heap> heaps{};
    Table<ResourceId, Placement> placements{};
    std::vector<Handover> handovers{};
    Bytes bytes{};           ///< Of all heaps.
    Bytes unaliased_bytes{}; ///< Of all placed resources, each on its own.

    bool operator==(const Plan&) const = default;
};

/// Checks the uses, culls, and finds the dependencies. It ignores `Resource::memory`, so the caller can
/// ask a device for that afterwards, knowing which uses are live.
[[nodiscard]] Result<Graph> analyse(const FrameDescription& frame);

/// Schedules, places and synchronises. `graph` is what `analyse` gave for this frame.
[[nodiscard]] Result<Plan> make_plan(const FrameDescription& frame, Graph graph, const PlanOptions& options);

/// Both steps, for a frame whose memory needs are already known.
[[nodiscard]] Result<Plan> make_plan(const FrameDescription& frame, const PlanOptions& options = {});

/// The moment at which the most transient bytes are in use.
struct Peak {
    BatchId batch = no_batch;
    Bytes bytes{};
    std::vector<ResourceId> alive{}; ///< Largest first.
};
[[nodiscard]] Peak find_peak(const FrameDescription& frame, const Plan& plan);

/// Replays the plan against Vulkan's rules, twice in a row, sharing no logic with the planner. The error
/// is `invalid_plan` and names the first fault.
[[nodiscard]] Result<> verify(const FrameDescription& frame, const Plan& plan);

/// The same for `frame` running right after another, with all heaps and imports assumed to be shared.
[[nodiscard]] Result<> verify(const FrameDescription& earlier_frame, const Plan& earlier_plan,
                              const FrameDescription& frame, const Plan& plan);

} // namespace weft::plan
