// Device: buffers.
#include "base/fail.hpp"
#include "resources/store.hpp"

#include <weft/device.hpp>

#include <cstring>

namespace weft {

using namespace detail;

Device::MadeBuffer Device::make_buffer(std::string_view name, std::size_t count, std::size_t stride,
                                       MemoryKind kind, Data contents) const {
    WEFT_SET(const Bytes size, buffer_size(store_->context(), name, count, stride));
    return create_filled_buffer(*store_, name, size, kind, contents);
}

Device::MadeBuffer Device::make_buffer(std::string_view name, Data contents) const {
    return make_buffer(name, contents.size(), 1, MemoryKind::device, contents);
}

Device::MadeBuffer Device::make_buffer(std::string_view name, const ExternalBuffer& external) const {
    if (external.buffer == VK_NULL_HANDLE || external.usage == 0)
        return fail(ErrorCode::invalid_argument, "adopting buffer '{}' needs its handle and its usage", name);
    WEFT_TRY(buffer_size(store_->context(), name, external.size.count, 1));
    auto buffer = std::make_unique<BufferState>(*store_, name, external);
    buffer->find_address();
    if (buffer->address % pointer_alignment.count != 0)
        return fail(ErrorCode::incompatible_memory, "the address of buffer '{}' is not a multiple of 16",
                    name);
    return store_->share(std::move(buffer));
}

Result<> Device::upload_bytes(BufferState* buffer, Data data, std::size_t first, std::size_t stride) const {
    WEFT_TRY(check_owner(*store_, buffer));
    const std::size_t capacity = buffer->size.count / stride;
    const std::size_t count = data.size() / stride;
    if (first > capacity || count > capacity - first)
        return fail(ErrorCode::out_of_range, "cannot upload {} elements at {} to '{}', which has {}", count,
                    first, buffer->name, capacity);
    if ((buffer->usage & VK_BUFFER_USAGE_TRANSFER_DST_BIT) == 0)
        return fail(ErrorCode::unsuitable_access, "cannot upload to '{}': it lacks TRANSFER_DST usage",
                    buffer->name);
    if (buffer->holder == BufferState::Holder::mapping)
        return fail(ErrorCode::resource_busy, "cannot upload to '{}' while it is mapped", buffer->name);
    return store_->uploader().write(*buffer, Bytes{first * stride}, data);
}

namespace detail {

Result<std::shared_ptr<BufferState>> create_filled_buffer(Store& store, std::string_view name, Bytes size,
                                                          MemoryKind kind,
                                                          std::span<const std::byte> contents) {
    WEFT_SET(auto made,
             BufferState::create(store, name, {size, every_buffer_usage(store.context())}, {kind}));
    auto buffer = store.share(std::move(made));

    if (!contents.empty()) {
        WEFT_TRY(store.uploader().write(*buffer, {}, contents));
    } else if (buffer->mapped() != nullptr) {
        std::memset(buffer->mapped(), 0, size.count);
        WEFT_TRY(buffer->flush({{}, size}));
    } else {
        // A fill writes whole words.
        constexpr std::array<std::byte, 3> zeros{};
        const std::size_t tail = size.count % 4;
        if (size.count >= 4) store.uploader().zero(*buffer);
        WEFT_TRY(store.uploader().write(*buffer, size - Bytes{tail}, std::span(zeros).first(tail)));
    }
    return buffer;
}

Result<std::shared_ptr<void>> map(const std::shared_ptr<BufferState>& buffer) {
    if (!buffer) return fail(ErrorCode::invalid_argument, "cannot map an empty handle");
    if (buffer->mapped() == nullptr)
        return fail(ErrorCode::unsuitable_access, "cannot map '{}': it is not in upload or readback memory",
                    buffer->name);
    if (!buffer->take(BufferState::Holder::mapping))
        return fail(ErrorCode::resource_busy,
                    "cannot map '{}': it is mapped already, or the open frame has imported it", buffer->name);
    std::shared_ptr<void> turn(buffer->mapped(), [buffer](void*) {
        std::ignore =
            buffer->flush({{}, buffer->size}); // Only a lost device fails here, and the next call says so.
        buffer->holder = BufferState::Holder::nobody;
    });
    WEFT_SET(const std::uint64_t uploaded, buffer->store.uploader().settle(*buffer));
    WEFT_TRY(buffer->store.context()
                 .queue(Queue::graphics)
                 .timeline()
                 .wait(std::max(uploaded, buffer->last_use.load())));
    WEFT_TRY(buffer->invalidate());
    return turn;
}

VkDeviceAddress address_of(const BufferState* buffer) {
    return buffer ? buffer->address : 0;
}

VkBuffer handle_of(const BufferState* buffer) {
    return buffer ? buffer->handle : VK_NULL_HANDLE;
}

Bytes size_of(const BufferState* buffer) {
    return buffer ? buffer->size : Bytes{};
}

} // namespace detail
} // namespace weft
