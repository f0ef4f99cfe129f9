// The fixture for tests that watch, or interfere with, what Weft asks of Vulkan.
#pragma once

#include "gpu/scene.hpp"
#include "support/driver.hpp"

namespace weft::test {

/// The driver is a base so that it outlives the device.
class Watched : private Driver, public Scene {
protected:
    Watched() { options.device.loader = Driver::loader(); }

    using Driver::calls;
    using Driver::intercept;
    using Driver::live_objects;
    using Driver::reset_counts;
};

} // namespace weft::test
