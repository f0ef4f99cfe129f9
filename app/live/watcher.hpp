// Turns the validation layer's findings into an error.
#pragma once

#include "device_flags.hpp"

#include <weft/gpu.hpp>

#include <atomic>

namespace weft::app {

/// Outlives the Gpu that it is given to.
class Watcher : public Host {
public:
    [[nodiscard]] GpuOptions options(const DeviceFlags& flags) {
        GpuOptions options{.device = {.adapter = flags.name, .validation = flags.validate, .host = this}};
        // The layer takes time for every slot.
        if (flags.validate) options.device.sampled_slots = options.device.storage_slots;
        return options;
    }

    void validation_message(std::string_view text) override {
        // One fragment shader serves any number of attachments.
        if (text.contains("ShaderOutputNotConsumed")) return;
        ++messages_;
        Host::validation_message(text);
    }

    [[nodiscard]] Result<> verdict() const {
        if (messages_ == 0) return {};
        return std::unexpected(Error{ErrorCode::vulkan_failure,
                                     "messages from the validation layer: " + std::to_string(messages_)});
    }

private:
    std::atomic<std::uint64_t> messages_ = 0;
};

} // namespace weft::app
