#pragma once

#include <cstddef>
#include <cstdint>

namespace weft {

/// Of integers and enumerations, for tables in memory.
template <class... Values>
constexpr std::size_t hash_of(Values... values) {
    std::uint64_t hash = 0;
    ((hash = (hash ^ (hash >> 29) ^ static_cast<std::uint64_t>(values)) * 0x9E3779B97F4A7C15), ...);
    return hash ^ (hash >> 32);
}

} // namespace weft
