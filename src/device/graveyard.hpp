// Destruction, put off until the GPU has finished.
#pragma once

#include <weft/parameters.hpp>
#include <weft/units.hpp>

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace weft::detail {

/// Something that the GPU may still be using when its owner lets go.
class Retirable {
public:
    Retirable() = default;
    Retirable(const Retirable&) = delete;
    Retirable& operator=(const Retirable&) = delete;
    virtual ~Retirable() = default;
};

/// A value on each queue's timeline.
using Moment = std::array<std::uint64_t, queue_count>;

/// Thread-safe.
class Graveyard {
public:
    using Objects = std::vector<std::unique_ptr<Retirable>>;

    void retire(std::unique_ptr<Retirable> object);

    /// An open frame may still submit what is retired meanwhile, so nothing gets a date until it closes.
    void set_frame_open(bool open);
    [[nodiscard]] bool frame_open() const;

    /// Dates what was retired, if there is any. `submit_all` submits the work that may name it and returns
    /// the moment at which that is done, or nothing if it could not.
    void date(FunctionRef<std::optional<Moment>()> submit_all);
    /// Destroys what is dated no later than `finished()`, which is called only if there is any.
    void collect(FunctionRef<Moment()> finished);
    /// For an idle device.
    void clear();

private:
    struct Grave {
        Moment date;
        Objects objects;
    };

    mutable std::mutex mutex_;
    bool frame_open_ = false;
    Objects undated_;
    std::deque<Grave> graves_;
};

} // namespace weft::detail
