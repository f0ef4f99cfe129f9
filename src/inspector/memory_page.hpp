#pragma once

#include "inspector/inspected.hpp"

namespace weft::inspector {

/// The transients as boxes: batches across, bytes up. Returns the image that was clicked, if any.
std::optional<plan::ResourceId> show_memory(const Inspected& inspected, const MemoryReport& held);

} // namespace weft::inspector
