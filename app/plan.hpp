// `weft plan`: plans a frame file without a device.
#pragma once

#include <weft/error.hpp>
#include <weft/plan_options.hpp>

#include <filesystem>

namespace weft::app {

struct PlanCommand {
    std::filesystem::path frame{};
    PlanOptions options{};
    bool verify = false;
    bool json = false;
    std::filesystem::path html{}; ///< Empty for none.
    std::filesystem::path dot{};  ///< Empty for none.
};

[[nodiscard]] Result<> run(const PlanCommand& command);

} // namespace weft::app
