// Buffers that outlive a frame. All are shared handles that any thread may copy or drop at any time:
// the memory goes once the last copy is gone and the GPU has finished with it.
#pragma once

#include <weft/error.hpp>
#include <weft/memory.hpp>
#include <weft/root.hpp>

namespace weft {

namespace detail {
class BufferState;

[[nodiscard]] Result<std::shared_ptr<void>> map(const std::shared_ptr<BufferState>& buffer);
[[nodiscard]] VkDeviceAddress address_of(const BufferState* buffer);
[[nodiscard]] VkBuffer handle_of(const BufferState* buffer);
[[nodiscard]] Bytes size_of(const BufferState* buffer);
} // namespace detail

/// A buffer of the application's. Weft never destroys it, so it outlives the frames that use it.
struct ExternalBuffer {
    VkBuffer buffer = VK_NULL_HANDLE;
    Bytes size{};
    VkBufferUsageFlags usage = 0; ///< As it was created; shaders need `SHADER_DEVICE_ADDRESS`.
    bool concurrent = false;      ///< Shared by all of Weft's queues. If not, its passes run on graphics.
};

/// The CPU's turn with a mapped buffer. Writes reach the GPU when this is destroyed.
template <class T>
class Mapping : public std::span<T> {
public:
    Mapping(std::shared_ptr<void> turn, std::size_t count)
        : std::span<T>(static_cast<T*>(turn.get()), count), turn_(std::move(turn)) {}

private:
    std::shared_ptr<void> turn_;
};

namespace detail {

template <class T>
class BufferHandle {
public:
    BufferHandle() = default;
    explicit BufferHandle(std::shared_ptr<BufferState> state) : state_(std::move(state)) {}

    explicit operator bool() const { return state_ != nullptr; }
    /// In elements.
    [[nodiscard]] std::size_t size() const { return size_of(state_.get()).count / sizeof(T); }
    /// Valid while a handle lives. Weft does not see what the application does with it.
    [[nodiscard]] VkBuffer vk() const { return handle_of(state_.get()); }
    [[nodiscard]] const std::shared_ptr<BufferState>& state() const { return state_; }

private:
    std::shared_ptr<BufferState> state_;
};

} // namespace detail

/// A buffer that frames may write. Passes reach it through `Frame::import`.
template <class T>
class Buffer : public detail::BufferHandle<T> {
public:
    using detail::BufferHandle<T>::BufferHandle;

    /// The same buffer, as elements of another type.
    template <class U>
    [[nodiscard]] Buffer<U> as() const {
        return Buffer<U>(this->state());
    }

    /// Waits for the frames and uploads that use the buffer, which must not be in `device` memory. The
    /// CPU and frames take turns: mapping it while the open frame has imported it is `resource_busy`,
    /// and so is importing it while mapped. For values that change every frame, use `Frame::data`.
    [[nodiscard]] Result<Mapping<T>> map() const {
        WEFT_SET(auto turn, detail::map(this->state()));
        return Mapping<T>(std::move(turn), this->size());
    }

    template <Effect E, class Element>
    operator Field<E, Element>() const = delete; // Give the field frame.import(buffer).
};

/// A buffer that frames only read, so it needs no import and costs a frame nothing. It converts to a
/// `Read<T>` that stays valid while the asset lives, and may be stored in other buffers.
template <class T>
class Asset : public detail::BufferHandle<T> {
public:
    Asset() = default;
    explicit Asset(std::shared_ptr<detail::BufferState> state)
        : detail::BufferHandle<T>(std::move(state)), address_(detail::address_of(this->state().get())) {}

    /// The same asset, as elements of another type.
    template <class U>
    [[nodiscard]] Asset<U> as() const {
        return Asset<U>(this->state());
    }

    /// Points to element `first`.
    [[nodiscard]] Read<T> from(std::size_t first) const { return Read<T>({address_ + first * sizeof(T)}); }
    template <ElementFor<T> Element>
    operator Read<Element>() const {
        return Read<Element>({address_});
    }
    template <Effect E, class Element>
        requires(E != Effect::read || !ElementFor<Element, T>)
    operator Field<E, Element>() const = delete; // An Asset suits only WEFT_READ of its own element.

private:
    VkDeviceAddress address_ = 0;
};

} // namespace weft
