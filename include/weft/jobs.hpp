// The threads on which a frame is recorded.
#pragma once

#include <weft/parameters.hpp>

#include <cstdint>
#include <memory>

namespace weft {

/// Implement this over the application's own job system.
class Jobs {
public:
    virtual ~Jobs() = default;

    /// How many jobs can usefully run at once, the caller's thread included.
    [[nodiscard]] virtual std::uint32_t width() const = 0;
    /// Calls `job(0)` to `job(count - 1)`, on any threads, and returns when all are done.
    virtual void run(std::uint32_t count, FunctionRef<void(std::uint32_t)> job) = 0;
};

/// A small pool of `width - 1` threads, for one Gpu. 0 is one for each core, up to eight.
[[nodiscard]] std::unique_ptr<Jobs> make_thread_pool(std::uint32_t width = 0);

} // namespace weft
