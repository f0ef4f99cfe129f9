#include "resources/slot_checks.hpp"

#include "resources/store.hpp"

#include <cstring>
#include <format>

namespace weft::detail {
namespace {

// In words. The GPU writes the first two, so the CPU's words start in another atom.
constexpr std::size_t first_capacity = 64;
constexpr std::size_t first_flag = 66;

} // namespace

Result<std::unique_ptr<SlotChecks>> SlotChecks::create(Store& store,
                                                       std::array<std::uint32_t, 2> capacities) {
    auto checks = std::make_unique<SlotChecks>();
    const Bytes size = Bytes{4} * (first_flag + 2 * std::size_t{std::max(capacities[0], capacities[1])});
    WEFT_SET(checks->table_,
             BufferState::create(store, "slot checks", {size, every_buffer_usage(store.context())},
                                 {MemoryKind::upload}));
    std::memset(checks->table_->mapped(), 0, size.count);
    WEFT_TRY(checks->table_->flush({{}, size}));
    for (const bool storage : {false, true}) {
        checks->write(first_capacity + storage, capacities[storage]);
        for (std::uint32_t slot = 0; slot < placeholder_count; ++slot)
            checks->occupy(slot_key(storage, slot), "placeholder", true);
    }
    return checks;
}

void SlotChecks::occupy(SlotKey key, std::string_view name, bool is_texture) {
    const std::scoped_lock lock(mutex_);
    occupants_[key] = {std::string(name)};
    write(first_flag + std::to_underlying(key), is_texture);
}

void SlotChecks::vacate(SlotKey key) {
    const std::scoped_lock lock(mutex_);
    occupants_[key].gone = true;
    write(first_flag + std::to_underlying(key), 0);
}

std::string SlotChecks::describe(SlotKey key) const {
    const std::scoped_lock lock(mutex_);
    const std::uint32_t slot = std::to_underlying(key) / 2;
    const auto found = occupants_.find(key);
    if (found == occupants_.end()) return std::format("heap slot {}, which no image has had", slot);
    if (found->second.gone)
        return std::format("heap slot {}, whose image '{}' has been destroyed", slot, found->second.name);
    return std::format("image '{}' (heap slot {}), which the pass does not declare", found->second.name,
                       slot);
}

void SlotChecks::record_running(VkCommandBuffer commands, VkDeviceAddress pass_check) const {
    const Vulkan& vk = table_->store.vk();
    vk.vkCmdFillBuffer(commands, table_->handle, 0, 4, static_cast<std::uint32_t>(pass_check));
    vk.vkCmdFillBuffer(commands, table_->handle, 4, 4, static_cast<std::uint32_t>(pass_check >> 32));
}

std::array<Constant, 2> SlotChecks::constants() const {
    return {Constant{2045, table_->address}, Constant{2046, table_->address >> 32}};
}

void SlotChecks::write(std::size_t word, std::uint32_t value) const {
    std::memcpy(table_->mapped() + word * 4, &value, 4);
    std::ignore =
        table_->flush({Bytes{word * 4}, Bytes{4}}); // Only a lost device fails, and the next call says so.
}

} // namespace weft::detail
