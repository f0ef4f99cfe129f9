// `weft check`: whether frames give the results of a serial run.
#pragma once

#include "device_flags.hpp"

#include <weft/error.hpp>

#include <filesystem>
#include <vector>

namespace weft::app {

/// What is taken out of the frames under test, on their way to the driver.
enum class Omission : std::uint8_t { nothing, barriers, waits, loads };

struct CheckCommand {
    std::vector<std::filesystem::path> frames{};
    std::uint32_t random = 0;
    std::uint64_t seed = 1;
    Omission without = Omission::nothing;
    DeviceFlags device{};
};

[[nodiscard]] Result<> run(const CheckCommand& command);

} // namespace weft::app
