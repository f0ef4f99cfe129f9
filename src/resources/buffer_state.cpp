#include "resources/buffer_state.hpp"

#include "base/fail.hpp"
#include "resources/store.hpp"

namespace weft::detail {
namespace {

VkBufferCreateInfo create_info(const Context& context, const BufferSpec& spec) {
    VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = spec.size.count, .usage = spec.usage};
    set_sharing(info, context, spec.concurrent);
    return info;
}

} // namespace

VkBufferUsageFlags every_buffer_usage(const Context& context) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                               VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (context.features().acceleration_structure.accelerationStructure)
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    return usage;
}

MemoryRequirements requirements_of(const Context& context, const BufferSpec& spec) {
    MemoryRequirements needs = query_requirements(context.vk, create_info(context, spec));
    needs.alignment = std::max(needs.alignment, spec.alignment);
    return needs;
}

Result<Bytes> buffer_size(const Context& context, std::string_view name, std::size_t count,
                          std::size_t stride) {
    const Bytes limit{context.properties().vulkan11.maxMemoryAllocationSize};
    if (count == 0) return fail(ErrorCode::zero_size, "buffer '{}' has no elements", name);
    if (count > limit.count / stride)
        return fail(ErrorCode::limit_exceeded,
                    "buffer '{}' has {} elements of {} bytes; the device allocates at most {}", name, count,
                    stride, to_string(limit));
    return Bytes{count * stride};
}

Result<std::unique_ptr<BufferState>> BufferState::create(Store& store, std::string_view name,
                                                         const BufferSpec& spec, const Home& home) {
    const Context& context = store.context();
    const VkBufferCreateInfo info = create_info(context, spec);
    WEFT_SET(Handle handle,
             Handle::make(context.vk, "create buffer", name, context.vk.vkCreateBuffer, &info));
    context.set_name(VK_OBJECT_TYPE_BUFFER, handle.get(), name);

    auto buffer = std::make_unique<BufferState>(
        store, name, ExternalBuffer{handle.get(), spec.size, spec.usage, spec.concurrent});
    buffer->owned_ = std::move(handle);
    WEFT_TRY(buffer->settle({.buffer = buffer->handle}, store.requirements(spec), home));
    buffer->find_address();
    return buffer;
}

BufferState::BufferState(Store& owner, std::string_view buffer_name, const ExternalBuffer& buffer)
    : ResourceState(owner, buffer_name), handle(buffer.buffer), size(buffer.size), usage(buffer.usage) {
    concurrent = buffer.concurrent;
}

std::byte* BufferState::mapped() const {
    return memory_ && memory_->mapped() ? memory_->mapped() + memory_offset_.count : nullptr;
}

Result<> BufferState::hold_structure(VkAccelerationStructureTypeKHR type) {
    const Vulkan& vk = store.vk();
    const VkAccelerationStructureCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = handle,
        .size = size.count,
        .type = type};
    WEFT_SET(structure_,
             StructureHandle::make(vk, "create structure", name, vk.vkCreateAccelerationStructureKHR, &info));
    const VkAccelerationStructureDeviceAddressInfoKHR query{
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, structure()};
    address = vk.vkGetAccelerationStructureDeviceAddressKHR(vk.device, &query);
    return {};
}

void BufferState::find_address() {
    if ((usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) == 0) return;
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = handle};
    address = store.vk().vkGetBufferDeviceAddress(store.vk().device, &info);
}

} // namespace weft::detail
