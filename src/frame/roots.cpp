// From the typed fields of roots and data to the uses of a pass.
#include "frame/declaration.hpp"

namespace weft {
namespace detail {
namespace {

/// Shaders assume the alignment that an array of such elements would have.
bool is_aligned(const Leaf& leaf, Bytes offset) {
    if (offset.count % pointer_alignment.count == 0) return true;
    return std::countr_zero(offset.count) >= std::countr_zero(leaf.element().size);
}

Error misaligned(std::string_view name) {
    return fail(ErrorCode::invalid_argument,
                "the slice of '{}' does not start where an element of its type can", name)
        .error();
}

} // namespace

void Declaration::add_root(PassRecord& pass, const Layout& layout, const RootArgument& root) {
    if (root.value == nullptr)
        return pass.put(record::PushRoots{use_buffer(pass, root.buffer, Access::storage, Effect::read)});
    if (layout.size == 0) return;

    const std::uint32_t start = count_of(pass.roots);
    std::byte* const copy = pass.roots.extend(align_up(Bytes{layout.size}, pointer_alignment).count);
    std::memcpy(copy, root.value, layout.size);
    pass.put(record::PushRoot{start});
    for (const Leaf& leaf : layout.fields) {
        const auto token = load<Token>(static_cast<const std::byte*>(root.value) + leaf.offset);
        if (!token.names_part()) continue; // An asset, a texture or nothing: it has its value already.
        if (const LocalUse use = declare_field(pass, leaf, token, copy + leaf.offset); use != no_use)
            pass.patches.emplace_back(start + leaf.offset, use);
    }
}

/// Returns the use that will have the field's value, or `no_use` after writing it.
inline LocalUse Declaration::declare_field(PassRecord& pass, const Leaf& leaf, Token token,
                                           std::byte* value) {
    const Part* part = find_part(token);
    if (part == nullptr) return declare_data_field(pass, leaf, token, value), no_use;
    if (!is_aligned(leaf, part->bytes.offset)) [[unlikely]]
        fail(pass, misaligned(name_of(*part)));
    return add_use(pass, field_use(leaf, PartId{token.part()}));
}

void Declaration::declare_data_field(PassRecord& pass, const Leaf& leaf, Token token, std::byte* value) {
    const Data* entry = leaf.effect == Effect::read ? find_data(token) : nullptr;
    if (entry == nullptr) return refuse_ref(pass, token);
    if (!is_aligned(leaf, entry->range.offset)) fail(pass, misaligned(entry->buffer->name));
    const VkDeviceAddress address = entry->buffer->address + entry->range.offset.count;
    std::memcpy(value, &address, sizeof address);
    declare_nested_fields(pass, data_id(token));
}

void Declaration::declare_nested_fields(PassRecord& pass, DataId id) {
    const plan::Slice fields = data[id].fields;
    if (std::exchange(data[id].declared_for, pass.serial) == pass.serial) return;
    for (std::uint32_t index = fields.first; index < fields.first + fields.count; ++index) {
        const NestedField& field = nested_fields[index];
        if (const LocalUse use = declare_field(pass, *field.leaf, field.token, field.value); use != no_use)
            nested_patches.emplace_back(&pass, use, index);
    }
}

BufferOperand Declaration::use_buffer(PassRecord& pass, Ref buffer, Access access, Effect effect) {
    if (const Data* entry = effect == Effect::read ? find_data(buffer.token) : nullptr) {
        if (access == Access::storage) declare_nested_fields(pass, data_id(buffer.token));
        return {.source = BufferOperand::Source::data,
                .index = std::to_underlying(data_id(buffer.token)),
                .range = {{}, entry->range.size}};
    }
    const Part* part = require_part(pass, buffer);
    if (part == nullptr) return {};
    add_use(pass, {PartId{buffer.token.part()}, access, effect});
    return {.source = BufferOperand::Source::resource,
            .index = std::to_underlying(part->resource),
            .range = part->bytes};
}

BufferOperand Declaration::use_aligned(PassRecord& pass, Ref buffer, Access access, Effect effect,
                                       Bytes least_size, Bytes alignment) {
    const BufferOperand operand = use_buffer(pass, buffer, access, effect);
    if (!operand) return operand;
    const Part* part = find_part(buffer.token);
    const Data* entry = find_data(buffer.token);
    const ByteRange range = part ? part->bytes : entry->range;
    const std::string_view name = part ? name_of(*part) : entry->buffer->name;
    if (range.size < least_size)
        fail(pass, ErrorCode::out_of_range, "it needs {} bytes of '{}', but the ref has {}", least_size.count,
             name, range.size.count);
    if (range.offset.count % alignment.count != 0)
        fail(pass, ErrorCode::invalid_argument, "the slice of '{}' must start at a multiple of {} bytes",
             name, alignment.count);
    return operand;
}

Ref Declaration::copy_data(std::span<const std::byte> bytes, const Layout& element) {
    const auto block =
        failed() ? std::nullopt : accept(data_memory_->allocate(Bytes{bytes.size()}, pointer_alignment));
    if (!block) return broken_ref();
    if (!bytes.empty()) std::memcpy(block->data, bytes.data(), bytes.size());

    const std::uint32_t first_field = count_of(nested_fields);
    for (std::size_t start = 0; !element.fields.empty() && start < bytes.size(); start += element.size)
        for (const Leaf& leaf : element.fields)
            if (const auto token = load<Token>(&bytes[start + leaf.offset]); token.names_part())
                nested_fields.push_back({&leaf, token, block->data + start + leaf.offset});
    return add_data({block->buffer,
                     {block->offset, Bytes{bytes.size()}},
                     {first_field, count_of(nested_fields) - first_field}});
}

} // namespace detail

detail::Ref Frame::add_data(std::span<const std::byte> bytes, const detail::Layout& element) {
    return declaration_->copy_data(bytes, element);
}

} // namespace weft
