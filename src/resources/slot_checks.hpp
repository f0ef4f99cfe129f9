// Checked mode's record of who holds each heap slot. checks.glsl reads the same table.
#pragma once

#include "resources/buffer_state.hpp"

#include <weft/pipeline.hpp>

#include <unordered_map>

namespace weft::detail {

/// Twice the slot, plus one for a storage image.
enum class SlotKey : std::uint32_t {};

constexpr SlotKey slot_key(bool storage, std::uint32_t slot) {
    return SlotKey{slot * 2 + storage};
}

/// Thread-safe.
class SlotChecks {
public:
    /// `capacities` are those of the sampled and the storage slots.
    [[nodiscard]] static Result<std::unique_ptr<SlotChecks>> create(Store& store,
                                                                    std::array<std::uint32_t, 2> capacities);

    void occupy(SlotKey key, std::string_view name, bool is_texture);
    void vacate(SlotKey key);
    /// Completes "a shader indexed ...".
    [[nodiscard]] std::string describe(SlotKey key) const;

    /// Tells the shaders that follow where their pass's list of slots is.
    void record_running(VkCommandBuffer commands, VkDeviceAddress pass_check) const;
    /// Switch the checks on in a pipeline.
    [[nodiscard]] std::array<Constant, 2> constants() const;

private:
    struct Occupant {
        std::string name;
        bool gone = false;
    };

    void write(std::size_t word, std::uint32_t value) const;

    std::unique_ptr<BufferState> table_;
    mutable std::mutex mutex_;
    std::unordered_map<SlotKey, Occupant> occupants_;
};

} // namespace weft::detail
