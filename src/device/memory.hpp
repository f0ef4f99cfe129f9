// Device memory through VMA.
#pragma once

#include "device/vulkan.hpp"

#include <weft/device_options.hpp>
#include <weft/memory.hpp>

VK_DEFINE_HANDLE(VmaAllocation)

namespace weft::detail {

/// A buffer or an image.
struct Bindable {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkImage image = VK_NULL_HANDLE;
};

/// A range of memory, freed at once when destroyed. The resources in it share it.
class AllocationState : public std::enable_shared_from_this<AllocationState> {
public:
    AllocationState(const Vulkan& vk, VmaAllocator allocator, VmaAllocation allocation);
    AllocationState(const Vulkan& vk, const ExternalMemory& external) : vk_(vk), memory_(external) {}
    AllocationState(const AllocationState&) = delete;
    ~AllocationState();

    /// Checks size, alignment and type first. `offset` counts from the start of the range.
    [[nodiscard]] Result<> bind(std::string_view name, Bindable resource, const MemoryRequirements& needs,
                                Bytes offset) const;
    /// Before the GPU reads what the CPU wrote, and before the CPU reads what the GPU wrote. Both do
    /// nothing on coherent memory.
    [[nodiscard]] Result<> flush(ByteRange range) const;
    [[nodiscard]] Result<> invalidate(ByteRange range) const;

    [[nodiscard]] Bytes size() const { return memory_.range.size; }
    [[nodiscard]] std::uint32_t type_index() const { return memory_.type_index; }
    [[nodiscard]] std::byte* mapped() const { return mapped_; }
    [[nodiscard]] bool is_external() const { return allocation_ == VK_NULL_HANDLE; }
    [[nodiscard]] bool belongs_to(const Vulkan& vk) const { return &vk == &vk_; }
    /// Whether something that needs this can be bound at offset 0.
    [[nodiscard]] bool suits(const MemoryRequirements& needs) const;

private:
    const Vulkan& vk_;
    VmaAllocator allocator_ = VK_NULL_HANDLE;
    VmaAllocation allocation_ = VK_NULL_HANDLE;
    ExternalMemory memory_;
    std::byte* mapped_ = nullptr;
};

/// Thread-safe.
class Allocator {
public:
    /// Uses the device's allocator if it has one, and otherwise makes one.
    [[nodiscard]] static Result<std::unique_ptr<Allocator>> create(const Vulkan& vk,
                                                                   const ExternalDevice& device);
    Allocator(const Vulkan& vk, VmaAllocator handle, bool owned) : vk_(vk), handle_(handle), owned_(owned) {}
    Allocator(const Allocator&) = delete;
    ~Allocator();

    /// For one `resource`, or for several if it is null.
    [[nodiscard]] Result<std::shared_ptr<AllocationState>> allocate(std::string_view name,
                                                                    const MemoryRequirements& needs,
                                                                    MemoryKind kind,
                                                                    Bindable resource = {}) const;

    [[nodiscard]] Bytes allocated() const;
    [[nodiscard]] VmaAllocator handle() const { return handle_; }

private:
    const Vulkan& vk_;
    VmaAllocator handle_;
    bool owned_;
};

/// Asks about a resource that need not exist.
[[nodiscard]] MemoryRequirements query_requirements(const Vulkan& vk, const VkBufferCreateInfo& buffer);
[[nodiscard]] MemoryRequirements query_requirements(const Vulkan& vk, const VkImageCreateInfo& image);

} // namespace weft::detail
