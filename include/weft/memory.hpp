// Device memory, for those who place long-lived resources themselves. Transients need none of this.
#pragma once

#include <weft/units.hpp>

#include <vulkan/vulkan_core.h>

#include <memory>

namespace weft {

namespace detail {
class AllocationState;
} // namespace detail

enum class MemoryKind : std::uint8_t {
    device,   ///< For the GPU alone.
    upload,   ///< Mapped, for the CPU to write; on the device where that can be mapped.
    readback, ///< Mapped, for the CPU to read.
};

/// Vulkan's `VkMemoryRequirements` and `VkMemoryDedicatedRequirements` in one.
struct MemoryRequirements {
    Bytes size{};
    Bytes alignment{1};
    std::uint32_t type_bits = ~0U;
    bool prefers_dedicated = false;
    bool requires_dedicated = false;
};

/// Memory that the application allocated, with `VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT` if buffers will
/// live in it. Weft never maps or frees it.
struct ExternalMemory {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    ByteRange range{};
    std::uint32_t type_index = 0;
};

/// A shared handle. The memory lives until the last copy, and the last resource in it, is gone.
class Allocation {
public:
    Allocation() = default;
    explicit Allocation(std::shared_ptr<detail::AllocationState> state) : state_(std::move(state)) {}

    explicit operator bool() const { return state_ != nullptr; }
    [[nodiscard]] Bytes size() const;
    [[nodiscard]] detail::AllocationState* state() const { return state_.get(); }

private:
    std::shared_ptr<detail::AllocationState> state_;
};

} // namespace weft
