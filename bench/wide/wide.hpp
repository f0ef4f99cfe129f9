// What the rows of the wide benchmark share.
#pragma once

#include <weft/weft.hpp>

#include <chrono>
#include <stdexcept>

namespace weft::wide {

template <class T>
T need(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

inline void need(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("VkResult " + std::to_string(result));
}

/// How long a call takes, in microseconds.
double timed(const auto& call) {
    const auto start = std::chrono::steady_clock::now();
    call();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// What a row's figure is held to.
struct Target {
    enum class Side : std::uint8_t { none, at_most, at_least };

    Side side = Side::none;
    double bound = 0;
};
constexpr Target at_most(double bound) {
    return {Target::Side::at_most, bound};
}
constexpr Target at_least(double bound) {
    return {Target::Side::at_least, bound};
}

struct Row {
    std::string name;
    double weft_us;
    double beside_us;
    const char* beside; ///< What Weft is set beside.
    double figure;
    const char* meaning;
    Target target{};
};

class Session {
public:
    Session(const Device& owner, bool quick) : owner_(owner), quick_(quick) {}

    [[nodiscard]] bool quick() const { return quick_; }
    /// A Gpu with no history, on the one device.
    [[nodiscard]] Gpu fresh_gpu(const GpuOptions& options = {}) const;
    /// Of the times that `sample` returns, once it has warmed up.
    [[nodiscard]] double median(FunctionRef<double()> sample, int warm_ups = 6) const;
    /// From `begin_frame` until `submit` returns, with the GPU idle.
    [[nodiscard]] double frame_time(Gpu& gpu, FunctionRef<void(Frame&)> declare) const;

private:
    const Device& owner_;
    bool quick_;
};

void print(const Row& row);

void measure_draws(const Session& session);
void measure_threads(const Session& session);
void measure_changes(const Session& session);
void measure_resizing(const Session& session);
void measure_transfers(const Session& session);
void measure_residents(const Session& session);
void measure_choices(const Session& session);

} // namespace weft::wide
