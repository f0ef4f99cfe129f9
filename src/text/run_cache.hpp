// The texts drawn lately, laid out and snapped to pixels.
#pragma once

#include "text/atlas.hpp"

namespace weft::text {

struct Sprite {
    Tile whole{};
    std::int32_t x = 0; ///< Of the top left of `whole`, from the label's position.
    std::int32_t y = 0;
    Place place{}; ///< Where it was last found, if it is a single tile.
};

/// Of a map whose values are marked when they are `used`.
void forget_unused(auto& cache) {
    std::erase_if(cache, [](const auto& entry) { return !entry.second.used; });
    for (auto& [key, value] : cache) value.used = false;
}

class RunCache {
public:
    RunCache(const Fonts& fonts, FontStore& store) : fonts_(fonts), store_(store) {}

    /// Valid until `trim`.
    [[nodiscard]] Result<std::span<Sprite>> find(std::string_view utf8, const TextStyle& style);
    /// Once enough has been added, forgets the runs that have not been used since it last did so.
    void trim();

private:
    struct Key {
        std::string_view utf8{};
        TextStyle style{};

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()(key.utf8) ^ std::bit_cast<std::uint32_t>(key.style.size);
        }
    };
    struct Run {
        std::vector<char> utf8{}; ///< What its key points to. Moving a vector leaves its elements in place.
        std::vector<Sprite> sprites{};
        bool used = true;
    };

    Result<std::vector<Sprite>> make_sprites(const Key& key);

    const Fonts& fonts_;
    FontStore& store_;
    std::unordered_map<Key, Run, KeyHash> runs_;
    Bytes added_{};
};

} // namespace weft::text
