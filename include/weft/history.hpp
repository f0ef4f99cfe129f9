// Resources that carry one frame's result to the next.
#pragma once

#include <weft/refs.hpp>

namespace weft {

namespace detail {
struct HistoryState;
} // namespace detail

/// Keep one for each image or buffer with a history, and hand it to `Frame::history` once a frame.
class History {
public:
    History();

    /// Makes the next frame's `previous` zero and invalid, as after a camera cut.
    void reset();
    [[nodiscard]] const std::shared_ptr<detail::HistoryState>& state() const { return state_; }

private:
    std::shared_ptr<detail::HistoryState> state_;
};

template <class Ref>
struct Versions {
    /// Read-only: `current` as it stood at the end of the last submitted frame that wrote it, edits by later
    /// passes included, however many frames ago that was.
    Ref previous{};
    /// Starts with no contents, as a transient does.
    Ref current{};
    /// False in the first frame, and after a reset or a change of description. `previous` is then zero.
    bool valid = false;
};

} // namespace weft
