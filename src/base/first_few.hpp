#pragma once

#include <array>
#include <atomic>

namespace weft {

/// The first entries of a table that only grows, found without its lock. Recording threads need that: a lock
/// waits for their writes to uncached memory, which costs more than the command being recorded.
template <class Entry>
class FirstFew {
public:
    /// Under the table's lock. The entry never moves.
    void offer(const Entry& entry) {
        for (auto& slot : entries_)
            if (slot.load(std::memory_order_relaxed) == nullptr)
                return slot.store(&entry, std::memory_order_release);
    }

    template <class Key>
    [[nodiscard]] const Entry* find(const Key& key) const {
        for (const auto& slot : entries_)
            if (const Entry* entry = slot.load(std::memory_order_acquire);
                entry == nullptr || entry->first == key)
                return entry;
        return nullptr;
    }

private:
    std::array<std::atomic<const Entry*>, 6> entries_{};
};

} // namespace weft
