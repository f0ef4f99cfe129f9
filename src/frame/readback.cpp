#include "frame/declaration.hpp"

namespace weft {
namespace detail {

struct ReadbackState final : Participant {
    std::shared_ptr<BufferState> buffer;
    std::atomic<std::uint64_t> done_at = 0;

    Result<> frame_ended(const Declaration&, std::optional<std::uint64_t> value) override {
        done_at = value.value_or(0);
        return {};
    }
    [[nodiscard]] const TimelineState& timeline() const {
        return buffer->store.context().queue(Queue::graphics).timeline();
    }
};

namespace {

/// Null after a mistake.
std::shared_ptr<ReadbackState> begin_readback(Declaration& frame, Bytes size) {
    Store& store = frame.store();
    // A source that names nothing has no size. The copy says what is wrong with it.
    const BufferSpec spec{std::max(size, Bytes{1}), VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    auto buffer = frame.failed()
                      ? std::nullopt
                      : frame.accept(BufferState::create(store, "readback", spec, {MemoryKind::readback}));
    if (!buffer) return nullptr;
    auto readback = std::make_shared<ReadbackState>();
    readback->buffer = store.share(*std::move(buffer));
    frame.participants.push_back(readback);
    return readback;
}

} // namespace

bool is_ready(const ReadbackState* readback) {
    return readback != nullptr && readback->done_at != 0 &&
           readback->timeline().has_reached(readback->done_at);
}

Result<std::span<const std::byte>> await(const ReadbackState* readback) {
    if (readback == nullptr || readback->done_at == 0)
        return fail(ErrorCode::not_submitted,
                    "the frame of this readback is still open, failed or was dropped");
    WEFT_TRY(readback->timeline().wait(readback->done_at));
    WEFT_TRY(readback->buffer->invalidate());
    return std::span(readback->buffer->mapped(), readback->buffer->size.count);
}

} // namespace detail

using namespace detail;

std::shared_ptr<ReadbackState> Frame::read_buffer(Ref buffer) {
    auto readback = begin_readback(*declaration_, size_of(buffer));
    if (readback) copy_buffer(buffer, import_buffer(readback->buffer.get()));
    if (size_of(buffer) == Bytes{}) fail({ErrorCode::zero_size, "there is nothing to read back"});
    return readback;
}

std::shared_ptr<ReadbackState> Frame::read_image(ImageRef image) {
    const ImageInfo info = image.info();
    auto readback = begin_readback(
        *declaration_, Texels{.layers = {0, info.layers}, .extent = info.extent}.size(info.format));
    if (readback) copy_texels(import_buffer(readback->buffer.get()), image.mip(0), {}, false);
    return readback;
}

} // namespace weft
