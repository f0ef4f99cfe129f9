// Answers whether one operation is synchronised with another, by replaying the barriers between them.
// The rules are those of "Execution and Memory Dependencies" in Vulkan's specification.
#pragma once

#include "verify/scopes.hpp"

namespace weft::plan::verifier {

/// A place among one queue's commands.
struct Position {
    Queue queue = Queue::graphics;
    std::uint32_t rank = 0;         ///< Its submission's id plus 1; earlier frames have 0.
    std::uint32_t calls_before = 0; ///< The queue's barrier calls that are wholly before it.
};

/// Something that the device does to memory: a pass's use, an initialisation, or earlier frames' work.
struct Operation {
    Position at{};
    Touch touch{}; ///< Empty for an initialisation, which is a write with a barrier of its own.
    const Initialisation* initialisation = nullptr;
    ResourceId resource{};
    PassId pass{};
    const Step* rendering = nullptr; ///< For an attachment, the first step of its rendering scope.

    [[nodiscard]] bool writes() const { return initialisation != nullptr || touch.write != 0; }
};

/// Every dependency orders execution and makes the earlier write available. These add visibility.
struct Need {
    bool visible_to_read = false;
    bool visible_to_write = false;
};

enum class Lack : std::uint8_t { nothing, wait, order, availability, visibility };

class Timeline {
public:
    explicit Timeline(const Plan& plan);

    /// Of the batch's passes, and of its initialisations.
    [[nodiscard]] Position position(BatchId batch) const { return positions_[batch]; }
    [[nodiscard]] Position initialisation_position(BatchId batch) const;

    /// Semaphores alone put all of `earlier`'s submission before `later`.
    [[nodiscard]] bool awaited(Position earlier, Position later) const {
        return finished_[later.rank][std::to_underlying(earlier.queue)] > earlier.rank;
    }

    /// What is missing for `later` to follow `earlier`.
    [[nodiscard]] Lack lack(const Operation& earlier, const Operation& later, Need need) const;

private:
    /// One dependency of a barrier call, with its masks spelt out.
    struct Entry {
        Stages waits_for = 0;
        Stages holds_back = 0;
        Scope source{};
        Scope destination{};

        bool operator==(const Entry&) const = default;
    };
    struct QueueCalls {
        std::vector<Entry> entries{};
        std::vector<Slice> calls{}; ///< Two a batch; either may be empty.
    };
    /// For each queue, how many ranks have finished there.
    using Clock = std::array<std::uint32_t, queue_count>;
    class Progress;

    void add_clock(const Submission& submission, Clock clock);
    void add_call(Queue queue, const Barrier& barrier, std::span<const Initialisation> initialisations);
    [[nodiscard]] Lack replay(const Operation& earlier, Stages stage, const Operation& later,
                              Need need) const;

    const Plan& plan_;
    std::array<QueueCalls, queue_count> queues_;
    Table<BatchId, Position> positions_;
    std::vector<Clock> finished_; ///< When each rank starts.
};

} // namespace weft::plan::verifier
