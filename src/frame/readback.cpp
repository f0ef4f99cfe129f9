#include "frame/declaration.hpp"

namespace weft {
namespace detail {

struct ReadbackState final : Participant {
    std::shared_ptr<ReadbackPool::Loan> loan;
    Bytes size;
    std::atomic<std::uint64_t> done_at = 0;

    Result<> frame_ended(const Declaration&, std::optional<std::uint64_t> value) override {
        done_at = value.value_or(0);
        return {};
    }
    [[nodiscard]] const TimelineState& timeline() const {
        return loan->buffer->store.context().queue(Queue::graphics).timeline();
    }
};

namespace {

/// `copy` is given where to copy to. Null after a mistake.
std::shared_ptr<ReadbackState> add_readback(Declaration& frame, Bytes size, FunctionRef<void(Ref)> copy) {
    Store& store = frame.store();
    // A source that names nothing has no size. The copy says what is wrong with it.
    size = std::max(size, Bytes{1});
    auto loan = frame.failed() ? std::nullopt : frame.accept(store.readbacks().borrow(size));
    if (!loan) return nullptr;
    auto readback = std::make_shared<ReadbackState>();
    readback->loan = store.share(*std::move(loan));
    readback->size = size;
    frame.participants.push_back(readback);

    BufferState& buffer = *readback->loan->buffer;
    ResourceShape shape = shape_of(buffer);
    shape.size = size; // Whichever buffer the pool lends, the frame's shape is the same.
    copy(frame.add_import(buffer, shape));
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
    WEFT_TRY(readback->loan->buffer->invalidate());
    return std::span(readback->loan->buffer->mapped(), readback->size.count);
}

} // namespace detail

using namespace detail;

std::shared_ptr<ReadbackState> Frame::read_buffer(Ref buffer) {
    auto readback = add_readback(*declaration_, size_of(buffer), [&](Ref to) { copy_buffer(buffer, to); });
    if (size_of(buffer) == Bytes{}) fail({ErrorCode::zero_size, "there is nothing to read back"});
    return readback;
}

std::shared_ptr<ReadbackState> Frame::read_image(ImageRef image) {
    const ImageInfo info = image.info();
    const Bytes size = Texels{.layers = {0, info.layers}, .extent = info.extent}.size(info.format);
    return add_readback(*declaration_, size, [&](Ref to) { copy_texels(to, image.mip(0), {}, false); });
}

} // namespace weft
