// Turns the validation layer's findings into an error.
#pragma once

#include <weft/device_options.hpp>

#include <atomic>

namespace weft::app {

/// Outlives the Gpu that it is given to.
class CountingHost : public Host {
public:
    void validation_message(std::string_view text) override {
        ++messages_;
        Host::validation_message(text);
    }

    /// A failure if there has been any message.
    [[nodiscard]] Result<> verdict() const {
        if (messages_ == 0) return {};
        return std::unexpected(Error{ErrorCode::vulkan_failure,
                                     "messages from the validation layer: " + std::to_string(messages_)});
    }

private:
    std::atomic<std::uint64_t> messages_ = 0;
};

} // namespace weft::app
