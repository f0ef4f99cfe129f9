#pragma once

#include <cstddef>
#include <cstdint>

namespace weft::plan {

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard's distributions differ between libraries.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    /// In [0, count), for a count of at most 2^32.
    std::uint32_t below(std::size_t count) {
        return static_cast<std::uint32_t>((next() >> 32) * count >> 32);
    }

private:
    std::uint64_t state_;
};

} // namespace weft::plan
