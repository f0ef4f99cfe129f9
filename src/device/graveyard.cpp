#include "device/graveyard.hpp"

#include <algorithm>
#include <functional>

namespace weft::detail {

void Graveyard::retire(std::unique_ptr<Retirable> object) {
    const std::scoped_lock lock(mutex_);
    undated_.push_back(std::move(object));
}

void Graveyard::set_frame_open(bool open) {
    const std::scoped_lock lock(mutex_);
    frame_open_ = open;
}

bool Graveyard::frame_open() const {
    const std::scoped_lock lock(mutex_);
    return frame_open_;
}

// Callbacks and destructors run outside the lock, because they may retire more.

void Graveyard::date(FunctionRef<std::optional<Moment>()> submit_all) {
    std::unique_lock lock(mutex_);
    if (frame_open_ || undated_.empty()) return;
    Objects objects = std::exchange(undated_, {});
    lock.unlock();
    const std::optional<Moment> date = submit_all();
    lock.lock();
    if (date)
        graves_.push_back({*date, std::move(objects)});
    else
        std::ranges::move(objects, std::back_inserter(undated_));
}

void Graveyard::collect(FunctionRef<Moment()> finished) {
    std::unique_lock lock(mutex_);
    if (graves_.empty()) return;
    const Moment now = finished();
    while (!graves_.empty() && std::ranges::equal(graves_.front().date, now, std::less_equal{})) {
        Objects objects = std::move(graves_.front().objects);
        graves_.pop_front();
        lock.unlock();
        objects.clear();
        lock.lock();
    }
}

void Graveyard::clear() {
    while (!graves_.empty() || !undated_.empty()) {
        const auto graves = std::exchange(graves_, {});
        const auto undated = std::exchange(undated_, {});
    }
}

} // namespace weft::detail
