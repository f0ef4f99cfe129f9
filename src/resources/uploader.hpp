// Getting data to resources outside frames.
#pragma once

#include "resources/one_shots.hpp"
#include "resources/transfers.hpp"

#include <functional>

namespace weft::detail {

/// Only a graphics queue may copy to depth.
[[nodiscard]] inline Queue stream_queue(const ImageState& image) {
    return is_depth_stencil(image.info.format) ? Queue::graphics : Queue::transfer;
}

/// Gathers uploads into one submission to the graphics queue, which goes ahead of whatever is submitted
/// next. They are kept as data until then, so none is lost if submitting fails. Thread-safe.
class Uploader {
public:
    using Data = std::span<const std::byte>;

    explicit Uploader(Store& store)
        : store_(store), graphics_(store, Queue::graphics), transfer_(store, Queue::transfer) {}

    /// Brings a new image to `GENERAL`, and clears it if it can be and `value` is given.
    void initialise(ImageState& image, std::optional<VkClearValue> value);
    void zero(BufferState& buffer);
    [[nodiscard]] Result<> write(BufferState& buffer, Bytes offset, Data data);
    /// `data` holds the `parts` one after another.
    [[nodiscard]] Result<> write(ImageState& image, std::span<const Texels> parts, Data data);
    [[nodiscard]] Result<> generate_mips(ImageState& image);

    /// Initialises and writes a new image on its `stream_queue`, at once and ahead of nothing. Returns the
    /// value on that queue's timeline.
    [[nodiscard]] Result<std::uint64_t> stream(ImageState& image, std::span<const Texels> parts, Data data);
    /// Returns the value on the graphics queue's timeline.
    [[nodiscard]] Result<std::uint64_t> run(FunctionRef<void(VkCommandBuffer)> record);

    /// While the lock is held no upload is submitted, so none lands between the submissions of a frame.
    [[nodiscard]] Result<std::unique_lock<std::mutex>> flush();
    /// Flushes, and returns a value on the graphics timeline by which uploads to `buffer` are done.
    [[nodiscard]] Result<std::uint64_t> settle(BufferState& buffer);
    void trim();

private:
    using Command = std::function<void(VkCommandBuffer)>;

    Result<BumpAllocator*> staging();
    void add(ResourceState& target, Command command);
    void add_in_general(ImageState& image, Command command);
    Result<> flush_locked();
    Result<> ensure_shot();

    Store& store_;
    OneShots graphics_;
    OneShots transfer_;
    std::mutex mutex_;
    std::unique_ptr<OneShots::Shot> shot_;
    std::vector<Command> commands_;
    std::uint64_t batch_ = 1;
};

} // namespace weft::detail
