// Bringing resources into a frame, and handing them back.
#include "frame/declaration.hpp"

namespace weft {
namespace detail {

bool may_import(Declaration& frame, const ResourceState* state) {
    if (Result<> owned = check_owner(frame.store(), state); !owned) frame.fail(std::move(owned).error());
    return !frame.failed();
}

ResourceShape shape_of(const ImageState& image) {
    ResourceShape shape = ResourceShape::of(image.info);
    shape.imported = true;
    shape.exclusive = !image.concurrent;
    shape.read_only = image.is_texture;
    return shape;
}

ResourceShape shape_of(const BufferState& buffer) {
    return {.size = buffer.size,
            .usage = buffer.usage,
            .imported = true,
            .exclusive = !buffer.concurrent,
            .host_reads = buffer.may_be_mapped()};
}

Ref Declaration::add_import(ResourceState& state, const ResourceShape& shape, const Import& import) {
    if (state.imported_by == serial_) {
        const Part& whole = parts[PartId{state.imported_part}];
        Layouts& layouts = std::ranges::lower_bound(imports, whole.resource, {}, &Import::resource)->layouts;
        if (import.layouts.before) layouts.before = import.layouts.before;
        if (import.layouts.after != VK_IMAGE_LAYOUT_GENERAL) layouts.after = import.layouts.after;
        return {this, Token::make(stamp_, state.imported_part)};
    }
    if (!shape.is_image() && !static_cast<BufferState&>(state).take(BufferState::Holder::frame)) {
        fail(weft::fail(ErrorCode::resource_busy, "cannot import '{}' while it is mapped", state.name)
                 .error());
        return broken_ref();
    }
    const Ref ref = add_resource(state.name, shape);
    imports.push_back(import);
    imports.back().resource = ResourceId{count_of(resources) - 1};
    imports.back().state = &state;
    state.imported_by = serial_;
    state.imported_part = ref.token.part();
    return ref;
}

/// A change of layout is a pass like any other, so the planner orders it against every use, on every queue.
void Declaration::add_edge_passes() {
    const auto add_edge = [&](const Import& import, Transition layouts, bool leaves) {
        PassRecord& pass = add_pass(leaves ? "export " : "import ", resources[import.resource].name,
                                    PassKind::transfer, Queue::graphics);
        pass.shape.is_edge = true;
        add_use(pass, {PartId{import.state->imported_part}, Access::any,
                       layouts.from == VK_IMAGE_LAYOUT_UNDEFINED ? Effect::overwrite : Effect::update});
        pass.put(record::ChangeLayout{import.resource, layouts.from, layouts.to});
        if (VkSemaphore semaphore = leaves ? import.released : import.acquired) {
            (leaves ? pass.shape.signals : pass.shape.waits) = true;
            handshakes.push_back({&pass, leaves, semaphore});
        }
    };
    if (failed()) return;

    const std::size_t declared = passes.size();
    for (const Import& import : imports) {
        if (!resources[import.resource].is_image()) continue;
        const VkImageLayout before =
            import.layouts.before.value_or(static_cast<ImageState*>(import.state)->layout.load());
        if (before != VK_IMAGE_LAYOUT_GENERAL) add_edge(import, {.from = before}, false);
    }
    std::ranges::rotate(passes, passes.begin() + static_cast<std::ptrdiff_t>(declared));
    for (const Import& import : imports)
        if (import.layouts.after != VK_IMAGE_LAYOUT_GENERAL)
            add_edge(import, {VK_IMAGE_LAYOUT_GENERAL, import.layouts.after}, true);
}

void Declaration::release_imports(std::optional<std::uint64_t> done_at) {
    for (const Import& import : imports) {
        if (resources[import.resource].is_image()) {
            if (done_at) static_cast<ImageState*>(import.state)->layout = import.layouts.after;
        } else {
            auto& buffer = static_cast<BufferState&>(*import.state);
            if (done_at) buffer.last_use = *done_at;
            buffer.holder = BufferState::Holder::nobody;
        }
    }
}

} // namespace detail

using namespace detail;

ImageRef Frame::import(const Image& image, const Layouts& layouts) {
    Declaration& frame = *declaration_;
    ImageState* state = image.state().get();
    if (may_import(frame, state) &&
        (layouts.after == VK_IMAGE_LAYOUT_UNDEFINED || layouts.after == VK_IMAGE_LAYOUT_PREINITIALIZED))
        frame.fail(weft::fail(ErrorCode::invalid_argument, "image '{}' cannot be left in layout {}",
                              state->name, static_cast<int>(layouts.after))
                       .error());
    return ImageRef(frame.failed() ? frame.broken_ref()
                                   : frame.add_import(*state, shape_of(*state), {.layouts = layouts}));
}

ImageRef Frame::import_texture(ImageState* image) {
    Declaration& frame = *declaration_;
    return ImageRef(may_import(frame, image) ? frame.add_import(*image, shape_of(*image))
                                             : frame.broken_ref());
}

Ref Frame::import_buffer(BufferState* buffer) {
    Declaration& frame = *declaration_;
    return may_import(frame, buffer) ? frame.add_import(*buffer, shape_of(*buffer)) : frame.broken_ref();
}

Ref Frame::import_asset(const BufferState* asset) {
    Declaration& frame = *declaration_;
    return may_import(frame, asset) ? frame.add_data({asset, {{}, asset->size}}) : frame.broken_ref();
}

} // namespace weft
