// A history is two imports that change places whenever a frame writes one.
#include "frame/declaration.hpp"

namespace weft {
namespace detail {

struct HistoryState final : Participant {
    std::array<std::shared_ptr<ResourceState>, 2> versions; ///< Previous, then current.

    ImageInfo info;
    Bytes size;
    bool valid = false;
    Token current; ///< In the open frame, if that has asked for it.

    Result<> frame_ended(const Declaration& frame, std::optional<std::uint64_t> done_at) override {
        if (done_at && frame.was_written(current)) {
            std::swap(versions[0], versions[1]);
            valid = true;
        }
        current = {};
        return {};
    }
};

namespace {

using MakeVersion = FunctionRef<Result<std::shared_ptr<ResourceState>>()>;

/// Whether the frame can go on to import the versions, which are made anew if they do not fit.
bool prepare(Declaration& frame, HistoryState& history, std::string_view name, const ImageInfo& info,
             Bytes size, MakeVersion make) {
    if (history.current.names_part())
        frame.fail(
            fail(ErrorCode::conflicting_uses, "history '{}' was asked for twice in one frame", name).error());
    if (frame.failed()) return false;
    if (history.versions[1] && &history.versions[1]->store == &frame.store() && history.info == info &&
        history.size == size)
        return true;

    auto previous = frame.accept(make());
    auto current = frame.accept(make());
    if (!previous || !current) return false;
    history.versions = {*std::move(previous), *std::move(current)};
    history.info = info;
    history.size = size;
    history.valid = false;
    return true;
}

template <class State>
Versions<Ref> import_versions(Declaration& frame, const std::shared_ptr<HistoryState>& history) {
    ResourceShape previous = shape_of(static_cast<State&>(*history->versions[0]));
    ResourceShape current = previous;
    previous.read_only = true;
    current.starts_empty = true;
    const Versions<Ref> refs{frame.add_import(*history->versions[0], previous),
                             frame.add_import(*history->versions[1], current), history->valid};
    history->current = refs.current.token;
    frame.participants.push_back(history);
    return refs;
}

} // namespace
} // namespace detail

using namespace detail;

History::History() : state_(std::make_shared<HistoryState>()) {}

void History::reset() {
    // New versions start as zeros, and that leaves the frame's shape alone.
    state_->size = Bytes{~0ULL};
}

Versions<ImageRef> Frame::history(History& kept, std::string_view name, const ImageInfo& info) {
    Declaration& frame = *declaration_;
    const auto make = [&] { return create_zeroed_image(frame.store(), name, info); };
    if (!prepare(frame, *kept.state(), name, info, {}, make))
        return {ImageRef(frame.broken_ref()), ImageRef(frame.broken_ref())};
    const Versions<Ref> refs = import_versions<ImageState>(frame, kept.state());
    return {ImageRef(refs.previous), ImageRef(refs.current), refs.valid};
}

Versions<Ref> Frame::buffer_history(History& kept, std::string_view name, std::size_t count,
                                    std::size_t stride) {
    Declaration& frame = *declaration_;
    const Bytes size =
        frame.accept(buffer_size(frame.store().context(), name, count, stride)).value_or(Bytes{});
    const auto make = [&] { return create_filled_buffer(frame.store(), name, size, MemoryKind::device, {}); };
    if (!prepare(frame, *kept.state(), name, {}, size, make)) return {frame.broken_ref(), frame.broken_ref()};
    return import_versions<BufferState>(frame, kept.state());
}

} // namespace weft
