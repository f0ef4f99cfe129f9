// Data on its way from a frame to the CPU.
#pragma once

#include <weft/buffer.hpp>
#include <weft/fence.hpp>

#include <vector>

namespace weft {

namespace detail {

struct ReadbackState;

[[nodiscard]] bool is_ready(const ReadbackState* readback);
[[nodiscard]] Result<std::span<const std::byte>> await(const ReadbackState* readback);

} // namespace detail

/// A shared handle that any thread may use once its frame has been submitted. Before that, or if the
/// frame failed, its result is `not_submitted`.
template <class T>
class Readback {
public:
    Readback() = default;
    explicit Readback(std::shared_ptr<detail::ReadbackState> state) : state_(std::move(state)) {}

    /// Whether the frame has been submitted and has finished.
    [[nodiscard]] bool ready() const { return detail::is_ready(state_.get()); }

    /// Waits for the frame. The values stay valid while this handle lives.
    [[nodiscard]] Result<std::span<const T>> view() const& {
        WEFT_SET(const auto bytes, detail::await(state_.get()));
        return std::span(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T));
    }
    void view() && = delete;

    /// Waits for the frame, and copies the values.
    [[nodiscard]] Result<std::vector<T>> get() const {
        WEFT_SET(const auto values, view());
        return std::vector<T>(values.begin(), values.end());
    }

private:
    std::shared_ptr<detail::ReadbackState> state_;
};

} // namespace weft
