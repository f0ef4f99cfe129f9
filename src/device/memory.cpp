#include "device/memory.hpp"

#include "base/fail.hpp"

#include <vk_mem_alloc.h>

namespace weft {
namespace detail {
namespace {

VmaAllocationCreateInfo allocation_info(MemoryKind kind, const MemoryRequirements& needs) {
    VmaAllocationCreateInfo info{.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    if (kind != MemoryKind::device) {
        info.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT;
        info.requiredFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    }
    // Alignment leaves gaps between small resources that none fits, and a best fit would search them all.
    if (needs.size < 64_KiB) info.flags |= VMA_ALLOCATION_CREATE_STRATEGY_MIN_TIME_BIT;
    if (kind == MemoryKind::readback) info.preferredFlags = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    if (needs.prefers_dedicated || needs.requires_dedicated)
        info.flags |= VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
    return info;
}

template <class Query, class Request>
MemoryRequirements ask(const Vulkan& vk, Query query, const Request& request) {
    VkMemoryDedicatedRequirements dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS};
    VkMemoryRequirements2 answer{VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2, &dedicated};
    query(vk.device, &request, &answer);
    const VkMemoryRequirements& memory = answer.memoryRequirements;
    return {Bytes{memory.size}, Bytes{memory.alignment}, memory.memoryTypeBits,
            dedicated.prefersDedicatedAllocation != VK_FALSE,
            dedicated.requiresDedicatedAllocation != VK_FALSE};
}

} // namespace

AllocationState::AllocationState(const Vulkan& vk, VmaAllocator allocator, VmaAllocation allocation)
    : vk_(vk), allocator_(allocator), allocation_(allocation) {
    VmaAllocationInfo info{};
    vmaGetAllocationInfo(allocator, allocation, &info);
    memory_ = {info.deviceMemory, {Bytes{info.offset}, Bytes{info.size}}, info.memoryType};
    mapped_ = static_cast<std::byte*>(info.pMappedData);
}

AllocationState::~AllocationState() {
    if (allocation_ != VK_NULL_HANDLE) vmaFreeMemory(allocator_, allocation_);
}

bool AllocationState::suits(const MemoryRequirements& needs) const {
    return needs.size <= size() && (needs.type_bits >> type_index() & 1) != 0 &&
           memory_.range.offset.count % needs.alignment.count == 0;
}

Result<> AllocationState::bind(std::string_view name, Bindable resource, const MemoryRequirements& needs,
                               Bytes offset) const {
    const Bytes start = memory_.range.offset + offset;
    if (offset > size() || needs.size > size() - offset)
        return fail(ErrorCode::incompatible_memory, "'{}' needs {} bytes at offset {}, but its memory has {}",
                    name, needs.size.count, offset.count, size().count);
    if (start.count % needs.alignment.count != 0)
        return fail(ErrorCode::incompatible_memory,
                    "'{}' must be aligned to {} bytes, which offset {} is not", name, needs.alignment.count,
                    offset.count);
    if (type_index() >= VK_MAX_MEMORY_TYPES || (needs.type_bits >> type_index() & 1) == 0)
        return fail(ErrorCode::incompatible_memory, "'{}' cannot live in memory type {}", name, type_index());

    const bool image = resource.image != VK_NULL_HANDLE;
    VkResult result = VK_SUCCESS;
    if (is_external())
        result = image ? vk_.vkBindImageMemory(vk_.device, resource.image, memory_.memory, start.count)
                       : vk_.vkBindBufferMemory(vk_.device, resource.buffer, memory_.memory, start.count);
    else
        result = image
                     ? vmaBindImageMemory2(allocator_, allocation_, offset.count, resource.image, nullptr)
                     : vmaBindBufferMemory2(allocator_, allocation_, offset.count, resource.buffer, nullptr);
    return check(result, "bind memory to", name);
}

Result<> AllocationState::flush(ByteRange range) const {
    return check(vmaFlushAllocation(allocator_, allocation_, range.offset.count, range.size.count),
                 "flush mapped memory");
}

Result<> AllocationState::invalidate(ByteRange range) const {
    return check(vmaInvalidateAllocation(allocator_, allocation_, range.offset.count, range.size.count),
                 "invalidate mapped memory");
}

Result<std::unique_ptr<Allocator>> Allocator::create(const Vulkan& vk, const ExternalDevice& device) {
    if (device.allocator != VK_NULL_HANDLE) return std::make_unique<Allocator>(vk, device.allocator, false);
    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vk.vkGetInstanceProcAddr,
                                       .vkGetDeviceProcAddr = vk.vkGetDeviceProcAddr};
    const VmaAllocatorCreateInfo info{
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = device.physical_device,
        .device = device.device,
        // VMA's first blocks are an eighth of this, so small programs stay small.
        .preferredLargeHeapBlockSize = (64_MiB).count,
        .pVulkanFunctions = &functions,
        .instance = device.instance,
        .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator handle = VK_NULL_HANDLE;
    WEFT_TRY(check(vmaCreateAllocator(&info, &handle), "create the memory allocator"));
    return std::make_unique<Allocator>(vk, handle, true);
}

Allocator::~Allocator() {
    if (owned_) vmaDestroyAllocator(handle_);
}

Result<std::shared_ptr<AllocationState>> Allocator::allocate(std::string_view name,
                                                             const MemoryRequirements& needs, MemoryKind kind,
                                                             Bindable resource) const {
    const VmaAllocationCreateInfo info = allocation_info(kind, needs);
    const VkMemoryRequirements requirements{needs.size.count, needs.alignment.count, needs.type_bits};
    VmaAllocation allocation = VK_NULL_HANDLE;
    VkResult result = VK_SUCCESS;
    if (resource.image != VK_NULL_HANDLE)
        result = vmaAllocateMemoryForImage(handle_, resource.image, &info, &allocation, nullptr);
    else if (resource.buffer != VK_NULL_HANDLE && needs.requires_dedicated)
        result = vmaAllocateMemoryForBuffer(handle_, resource.buffer, &info, &allocation, nullptr);
    else // Buffers come here too, because Weft may align them further than the driver does.
        result = vmaAllocateMemory(handle_, &requirements, &info, &allocation, nullptr);

    if (result == VK_ERROR_FEATURE_NOT_PRESENT)
        return fail(ErrorCode::incompatible_memory, "no memory type suits '{}'", name);
    if (result != VK_SUCCESS)
        return std::unexpected(
            vulkan_error(result, std::format("allocate {} for", to_string(needs.size)), name));
    return std::make_shared<AllocationState>(vk_, handle_, allocation);
}

Bytes Allocator::allocated() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> budgets{};
    vmaGetHeapBudgets(handle_, budgets.data());
    Bytes total;
    for (const VmaBudget& budget : budgets) total += Bytes{budget.statistics.blockBytes};
    return total;
}

MemoryRequirements query_requirements(const Vulkan& vk, const VkBufferCreateInfo& buffer) {
    return ask(vk, vk.vkGetDeviceBufferMemoryRequirements,
               VkDeviceBufferMemoryRequirements{VK_STRUCTURE_TYPE_DEVICE_BUFFER_MEMORY_REQUIREMENTS, nullptr,
                                                &buffer});
}

MemoryRequirements query_requirements(const Vulkan& vk, const VkImageCreateInfo& image) {
    return ask(
        vk, vk.vkGetDeviceImageMemoryRequirements,
        VkDeviceImageMemoryRequirements{VK_STRUCTURE_TYPE_DEVICE_IMAGE_MEMORY_REQUIREMENTS, nullptr, &image});
}

} // namespace detail

Bytes Allocation::size() const {
    return state_ ? state_->size() : Bytes{};
}

} // namespace weft
