// What callbacks may ask for. They get a resource only if their pass declared it.
#include "execute/pass_recorder.hpp"
#include "frame/counts.hpp"

namespace weft {
namespace detail {
namespace {

bool contains(const Part& outer, const Part& inner) {
    return outer.resource == inner.resource && outer.subresources.contains(inner.subresources) &&
           outer.bytes.offset <= inner.bytes.offset && inner.bytes.end() <= outer.bytes.end();
}

bool allows(const UseShape& declared, const UseShape& needed) {
    if (declared.access != needed.access && declared.access != Access::any) return false;
    return (plan::reads(declared.effect) || !plan::reads(needed.effect)) &&
           (plan::writes(declared.effect) || !plan::writes(needed.effect));
}

} // namespace

/// A use of the pass that covers the token's part and, if given, the use that is needed.
const UseShape* PassRecorder::find_declared(Token token, std::optional<UseShape> needed) {
    const Part* part = declaration_.find_part(token);
    if (part == nullptr) {
        fail({ErrorCode::foreign_handle,
              "its callback used a ref that is empty, read-only or from another frame"});
        return nullptr;
    }
    for (const UseShape& use : pass_.uses)
        if ((use.part == PartId{token.part()} || contains(declaration_.parts[use.part], *part)) &&
            (!needed || allows(use, *needed)))
            return &use;
    fail(weft::fail(ErrorCode::undeclared_use,
                    "its callback uses '{}' in a way that the pass does not declare",
                    declaration_.name_of(*part))
             .error());
    return nullptr;
}

bool PassRecorder::patch_fields(const std::byte* root, std::byte* copy, const Layout& layout) {
    for (const Leaf& leaf : layout.fields) {
        const auto token = load<Token>(root + leaf.offset);
        if (!token.names_part()) continue;
        std::uint64_t value = 0;
        if (const Data* data = leaf.effect == Effect::read ? declaration_.find_data(token) : nullptr) {
            if (!declares_fields_of(*data)) return false;
            value = data->buffer->address + data->range.offset.count;
        } else {
            const UseShape use = field_use(leaf, PartId{token.part()});
            if (find_declared(token, use) == nullptr) return false;
            const Result<std::uint64_t> resolved = frame_.cached.resolve(declaration_, use);
            if (!resolved) return fail(resolved.error()), false;
            value = *resolved | image_field_bits(0, token.sampler());
        }
        std::memcpy(copy + leaf.offset, &value, sizeof value);
    }
    return true;
}

/// Fields inside data get their values only for passes that declared the data, and so took on their uses.
bool PassRecorder::declares_fields_of(const Data& data) {
    const auto is_declared = [&](const NestedField& field) {
        if (const Data* inner = declaration_.find_data(field.token))
            return inner->declared_for != 0 && declares_fields_of(*inner);
        return std::ranges::contains(pass_.uses, field_use(*field.leaf, PartId{field.token.part()}));
    };
    if (std::ranges::all_of(data.fields.of(declaration_.nested_fields), is_declared)) return true;
    fail({ErrorCode::undeclared_use,
          "its callback uses data that names resources; declare the data with reads()"});
    return false;
}

} // namespace detail

using namespace detail;

VkCommandBuffer Recorder::command_buffer() {
    pass_->raw_commands_ = true;
    return pass_->commands_;
}

VkImage Recorder::image(ImageRef image) {
    const UseShape* use = pass_->find_declared(image.ref().token, std::nullopt);
    return use ? pass_->image(pass_->declaration_.parts[use->part].resource).handle : VK_NULL_HANDLE;
}

VkImageView Recorder::view(ImageRef image) {
    const UseShape* declared = pass_->find_declared(image.ref().token, std::nullopt);
    if (declared == nullptr) return VK_NULL_HANDLE;
    const bool has_view = declared->access != Access::transfer && declared->access != Access::any;
    return pass_->view({PartId{image.ref().token.part()}, has_view ? declared->access : Access::sampled});
}

BufferLocation Recorder::locate(Ref buffer) {
    const Declaration& frame = pass_->declaration_;
    if (const Data* data = frame.find_data(buffer.token)) {
        if (!pass_->declares_fields_of(*data)) return {};
        return pass_->locate({.source = BufferOperand::Source::data,
                              .index = std::to_underlying(Declaration::data_id(buffer.token)),
                              .range = {{}, data->range.size}});
    }
    if (pass_->find_declared(buffer.token, std::nullopt) == nullptr) return {};
    const Part& part = *frame.find_part(buffer.token);
    return pass_->locate({.source = BufferOperand::Source::resource,
                          .index = std::to_underlying(part.resource),
                          .range = part.bytes});
}

bool Recorder::bind_root(Program* program, const DrawState* state, const void* root) {
    PassRecorder& pass = *pass_;
    if (program == nullptr || &program->store != &pass.declaration_.store())
        return pass.fail({ErrorCode::foreign_handle,
                          "its callback bound a pipeline that is empty or of another device"}),
               false;
    if (state != nullptr ? !pass.renders() : pass.pass_.shape.kind != PassKind::compute)
        return pass.fail(fail(ErrorCode::unsuitable_access, "pipeline '{}' does not suit this kind of pass",
                              program->name)
                             .error()),
               false;

    if (pass.raw_commands_) pass.forget_bindings();
    state != nullptr ? pass.bind_graphics(*program, *state) : pass.binder_.bind(*program);
    const Layout& layout = program->root;
    if (layout.size == 0) return !pass.error_;

    const Result<CallbackRoots::Root> copy = pass.stretch_.callback_roots.add(Bytes{layout.size});
    if (!copy) return pass.fail(copy.error()), false;
    std::memcpy(copy->data, root, layout.size);
    pass.binder_.push(copy->address);
    return pass.patch_fields(static_cast<const std::byte*>(root), copy->data, layout) && !pass.error_;
}

void Recorder::draw_vertices(const Program& program, const Draw& draw) {
    PassRecorder& pass = *pass_;
    const Indices& indices = draw.indices;
    if (program.uses_meshes()) [[unlikely]]
        return pass.fail(wrong_kind_of_draw(program));
    BufferLocation location;
    if (indices.asset != nullptr) {
        if (const Result<> owned = check_owner(program.store, indices.asset); !owned)
            return pass.fail(owned.error());
        location = {indices.asset->handle, {{}, indices.asset->size}};
    } else if (indices.index_bytes != 0) {
        location = locate(indices.ref);
    }
    const std::uint64_t available = index_count(location.range.size, indices.index_bytes);
    if (!is_sound(draw, available)) [[unlikely]]
        pass.fail(unsound_draw(draw, available));
    if (pass.error_) return;
    if (indices.index_bytes == 0) return pass.play(vertex_draw(draw));
    pass.binder_.bind_indices(location.buffer, location.range.offset, index_type(indices.index_bytes));
    pass.play(indexed_draw(draw, available));
}

void Recorder::dispatch_grid(const Program& program, Grid grid) {
    const Extent groups = group_count(program, grid);
    fits(program, groups) ? pass_->play(record::Dispatch{groups})
                          : pass_->fail(too_many_groups(program, groups));
}

} // namespace weft
