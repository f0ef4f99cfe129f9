// The memory and the Vulkan handles of transients, which all plans and all frames in flight share.
#pragma once

#include "frame/describe.hpp"

namespace weft::detail {

/// Counts submitted frames.
enum class FrameNumber : std::uint64_t {};

[[nodiscard]] constexpr std::uint64_t frames_between(FrameNumber earlier, FrameNumber later) {
    return std::to_underlying(later) - std::to_underlying(earlier);
}

struct TransientHeap {
    std::shared_ptr<AllocationState> memory; ///< Null once the pool has let it go.
    Uid uid{};
    Bytes recent_need{}; ///< The most that any frame has asked of it since the last review.
};

class TransientPool {
public:
    explicit TransientPool(Store& store) : store_(store) {}
    TransientPool(const TransientPool&) = delete;
    ~TransientPool() { graveyard_.clear(); }

    /// A different heap for each of the plan's; null for a dedicated one. One that is too small is let go.
    [[nodiscard]] Result<std::vector<std::shared_ptr<TransientHeap>>>
    find_heaps(std::span<const plan::Heap> wanted);
    /// A handle binds only once, so it is pooled by its place too. It lives while any plan holds it.
    [[nodiscard]] Result<std::shared_ptr<ResourceState>>
    find_handle(std::string_view name, const TransientSpec& spec, const TransientHeap* heap, Bytes offset);

    /// Lets go of the heaps that recent frames hardly needed, and says whether there were any. While
    /// shapes keep changing, as under dynamic resolution, a heap must be far too large to go.
    bool review_heaps(bool settled);
    void release_heaps();
    /// Destroys the handles that the GPU has finished with.
    void collect();

    [[nodiscard]] Bytes heap_bytes() const;
    [[nodiscard]] std::uint32_t handle_count() const { return count_of(handles_); }

private:
    struct Key {
        TransientSpec spec;
        Uid heap;
        Bytes offset;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    void release_if(FunctionRef<bool(const TransientHeap&)> unwanted);

    Store& store_;
    // Its own, because the store's stands still while a frame is open, and that is when memory runs out.
    Graveyard graveyard_;
    std::vector<std::shared_ptr<TransientHeap>> heaps_;
    std::unordered_map<Key, std::weak_ptr<ResourceState>, KeyHash> handles_;
};

} // namespace weft::detail
