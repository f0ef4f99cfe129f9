// Linking allocation_counter.cpp replaces the global operator new.
#pragma once

#include <cstdint>

namespace weft::app {

/// How often this thread has called operator new, in any form.
[[nodiscard]] std::uint64_t allocations();

} // namespace weft::app
