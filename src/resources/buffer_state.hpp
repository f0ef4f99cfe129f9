#pragma once

#include "resources/resource_state.hpp"

#include <weft/buffer.hpp>

namespace weft::detail {

/// What weft.glsl promises shaders about the start of a buffer.
inline constexpr Bytes pointer_alignment{16};

struct BufferSpec {
    Bytes size{};
    VkBufferUsageFlags usage = 0;
    bool concurrent = true;
    Bytes alignment = pointer_alignment;

    bool operator==(const BufferSpec&) const = default;
};

[[nodiscard]] VkBufferUsageFlags every_buffer_usage(const Context& context);
[[nodiscard]] MemoryRequirements requirements_of(const Context& context, const BufferSpec& spec);
/// Refuses zero, overflow and more than the device can allocate.
[[nodiscard]] Result<Bytes> buffer_size(const Context& context, std::string_view name, std::size_t count,
                                        std::size_t stride);

class BufferState : public ResourceState {
public:
    /// The CPU and frames take turns with a mapped buffer.
    enum class Holder : std::uint8_t { nobody, frame, mapping };

    [[nodiscard]] static Result<std::unique_ptr<BufferState>>
    create(Store& store, std::string_view name, const BufferSpec& spec, const Home& home);
    BufferState(Store& owner, std::string_view buffer_name, const ExternalBuffer& buffer);

    /// Null unless the memory is mapped.
    [[nodiscard]] std::byte* mapped() const;
    /// Also by the application, if the buffer or its memory is the application's own.
    [[nodiscard]] bool may_be_mapped() const {
        return !memory_ || memory_->is_external() || mapped() != nullptr;
    }
    [[nodiscard]] Result<> flush(ByteRange range) const {
        return memory_->flush({memory_offset_ + range.offset, range.size});
    }
    [[nodiscard]] Result<> invalidate() const { return memory_->invalidate({memory_offset_, size}); }
    [[nodiscard]] bool take(Holder taker) {
        Holder expected = Holder::nobody;
        return holder.compare_exchange_strong(expected, taker);
    }

    VkBuffer handle;
    const Bytes size;
    const VkBufferUsageFlags usage;
    VkDeviceAddress address = 0; ///< 0 without `SHADER_DEVICE_ADDRESS` usage.
    std::atomic<Holder> holder = Holder::nobody;
    std::atomic<std::uint64_t> last_use = 0; ///< On the graphics queue's timeline.

    /// Once it has memory.
    void find_address();
    /// Makes an acceleration structure of all of it. `address` is then the structure's.
    [[nodiscard]] Result<> hold_structure(VkAccelerationStructureTypeKHR type);
    [[nodiscard]] VkAccelerationStructureKHR structure() const { return structure_.get(); }

private:
    using Handle = Owned<VkBuffer, &Vulkan::vkDestroyBuffer>;
    using StructureHandle = Owned<VkAccelerationStructureKHR, &Vulkan::vkDestroyAccelerationStructureKHR>;
    Handle owned_;
    StructureHandle structure_;
};

} // namespace weft::detail
