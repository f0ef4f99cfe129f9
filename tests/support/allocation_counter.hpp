#pragma once

#include <cstdint>

namespace weft::test {

/// How often this thread has called operator new, in any form.
[[nodiscard]] std::uint64_t allocations();

} // namespace weft::test
