// The device options of `weft check` and `weft bench`.
#pragma once

#include "../counting_host.hpp"
#include "device_flags.hpp"

#include <weft/gpu.hpp>

namespace weft::app {

/// Outlives the Gpu that it is given to.
class Watcher : public CountingHost {
public:
    [[nodiscard]] GpuOptions options(const DeviceFlags& flags) {
        GpuOptions options{.device = {.adapter = flags.name, .validation = flags.validate, .host = this}};
        // The layer takes time for every slot.
        if (flags.validate) options.device.sampled_slots = options.device.storage_slots;
        return options;
    }

    void validation_message(std::string_view text) override {
        // One fragment shader serves any number of attachments.
        if (!text.contains("ShaderOutputNotConsumed")) CountingHost::validation_message(text);
    }
};

} // namespace weft::app
