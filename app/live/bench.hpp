// `weft bench`: what a frame file costs on a device.
#pragma once

#include "device_flags.hpp"

#include <weft/error.hpp>
#include <weft/plan_options.hpp>

#include <filesystem>

namespace weft::app {

struct BenchCommand {
    std::filesystem::path frame{};
    DeviceFlags device{};
    PlanOptions options{};
    bool json = false;
    bool gpu_time = false;
    double seconds = 0.25; ///< For each figure.
};

[[nodiscard]] Result<> run(const BenchCommand& command);

} // namespace weft::app
