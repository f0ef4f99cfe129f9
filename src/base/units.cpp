#include <weft/units.hpp>

#include <array>
#include <format>

namespace weft {

std::string to_string(Bytes bytes) {
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
    if (bytes < 1_KiB) return std::format("{} B", bytes.count);
    double value = static_cast<double>(bytes.count) / 1024;
    std::size_t unit = 0;
    for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
    return std::format("{:.1f} {}", value, units[unit]);
}

} // namespace weft
