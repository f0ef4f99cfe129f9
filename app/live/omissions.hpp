// Breaks frames on their way to the driver, to show that `weft check` notices.
#pragma once

#include "check.hpp"

#include <vulkan/vulkan_core.h>

namespace weft::app {

/// For `DeviceOptions::loader`.
extern const PFN_vkGetInstanceProcAddr omitting_loader;

/// Applies to what this thread records and submits through that loader, until it is called again.
void omit(Omission what);

} // namespace weft::app
