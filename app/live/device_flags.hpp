#pragma once

#include <string>

namespace weft::app {

/// The flags of the subcommands that run frame files.
struct DeviceFlags {
    std::string name{}; ///< Part of the adapter's name; empty for the best.
    bool validate = false;
};

} // namespace weft::app
