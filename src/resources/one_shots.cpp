#include "resources/one_shots.hpp"

#include "resources/store.hpp"

namespace weft::detail {
namespace {

constexpr Bytes staging_in_flight = 96_MiB;
// Bounded, since the queue may be held up by a fence that this very thread will signal.
constexpr Nanoseconds longest_throttle{100'000'000};

} // namespace

Result<std::unique_ptr<OneShots::Shot>> OneShots::take() {
    const DeviceQueue& queue = store_.context().queue(queue_);
    std::unique_ptr<Shot> shot;
    {
        const std::scoped_lock lock(mutex_);
        Bytes staged;
        for (const auto& held : shots_) staged += held->staging.used();
        if (staged >= staging_in_flight)
            std::ignore = queue.timeline().wait(shots_.front()->done_at, longest_throttle);
        if (!shots_.empty() && queue.timeline().has_reached(shots_.front()->done_at)) {
            shot = std::move(shots_.front());
            shots_.pop_front();
        }
    }
    if (!shot) {
        WEFT_SET(auto pool, CommandPool::create(store_.vk(), queue.family()));
        // Cached host memory is the quickest to fill, and leaves the mappable device memory to roots.
        return std::make_unique<Shot>(std::move(pool),
                                      BumpAllocator(store_, "staging", MemoryKind::readback));
    }
    WEFT_TRY(shot->staging.reset_after(queue.timeline(), shot->done_at));
    shot->pool->give_back(std::exchange(shot->commands, VK_NULL_HANDLE), true);
    shot->idle = false;
    return shot;
}

Result<> OneShots::Shot::record(FunctionRef<void(VkCommandBuffer)> write) {
    if (commands != VK_NULL_HANDLE) pool->give_back(std::exchange(commands, VK_NULL_HANDLE), false);
    WEFT_SET(commands, pool->begin(true));
    write(commands);
    return pool->end(commands);
}

Result<std::uint64_t> OneShots::submit(std::unique_ptr<Shot>& shot) {
    WEFT_TRY(shot->staging.flush());
    Work work;
    work.add(shot->commands);
    WEFT_SET(const std::uint64_t value, store_.context().queue(queue_).submit(work));
    shot->done_at = value;
    const std::scoped_lock lock(mutex_);
    shots_.push_back(std::move(shot));
    return value;
}

void OneShots::trim() {
    const TimelineState& timeline = store_.context().queue(queue_).timeline();
    const std::scoped_lock lock(mutex_);
    std::erase_if(shots_,
                  [&](const auto& shot) { return shot->idle && timeline.has_reached(shot->done_at); });
    for (const auto& shot : shots_) shot->idle = true;
}

} // namespace weft::detail
