// Compares a C++ struct with its SPIR-V twin, scalar by scalar.
#include "base/fail.hpp"
#include "resources/image_state.hpp"
#include "resources/spirv.hpp"

#include <algorithm>

namespace weft::detail {

void LayoutBuilder::add_leaves(const void* first, Leaf leaf, std::size_t count) {
    leaf.offset = static_cast<std::uint32_t>(static_cast<const std::byte*>(first) -
                                             static_cast<const std::byte*>(base_));
    for (std::size_t index = 0; index < count; ++index, leaf.offset += leaf.size) {
        layout_.leaves.push_back(leaf);
        if (leaf.kind >= Leaf::Kind::buffer) layout_.fields.push_back(leaf);
    }
}

namespace spirv {
namespace {

using Kind = Leaf::Kind;

constexpr int deepest_nesting = 64;
constexpr std::array effect_prefixes{"Read_", "Write_", "Overwrite_", "Update_"};

/// Whether weft.glsl named this type. Other compilers' types say nothing about their use.
bool is_field_type(std::string_view name) {
    return std::ranges::any_of(effect_prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

/// As weft.glsl would name the field's type; for a buffer, without its element.
std::string field_type(const Leaf& leaf) {
    const std::string prefix = effect_prefixes[std::to_underlying(leaf.effect)];
    if (leaf.kind == Kind::structure) return prefix + "accelerationStructure";
    return leaf.kind == Kind::image ? prefix + glsl_name(leaf.view) : prefix;
}

std::string describe(const Leaf& leaf) {
    constexpr std::array scalars{"float", "signed integer", "unsigned integer", "value"};
    if (leaf.kind < Kind::buffer)
        return std::format("a {}-byte {}", leaf.size, scalars[std::to_underlying(leaf.kind)]);
    return leaf.kind == Kind::buffer ? std::format("a {}* pointer", field_type(leaf)) : field_type(leaf);
}

/// Walks one SPIR-V type against one layout. Errors hold only the difference.
class Comparison {
public:
    Comparison(const Module& module, const Layout& layout, int depth)
        : module_(module), layout_(layout), depth_(depth) {}

    /// `pointer` leads to one element or, as in GLSL, to a block that is an array of them.
    Result<> through(const Definition& pointer, const std::string& path) {
        Id element = pointer.operand(1);
        std::uint32_t stride = pointer.array_stride;
        Member holder; // An array of matrices has its column stride here.
        const Definition& block = module_[element];
        if (const Definition& array = module_[block.operand(0)];
            block.op == Op::type_struct && block.operands.size() == 1 && array.op == Op::type_runtime_array) {
            element = array.operand(0);
            stride = array.array_stride;
            if (const auto found = block.members.find(0); found != block.members.end())
                holder = found->second;
        }
        WEFT_TRY(visit(element, 0, holder, path));
        const bool is_opaque = layout_.leaves.size() == 1 && layout_.leaves[0].kind == Kind::opaque;
        if (stride != 0 && stride != layout_.size)
            return fail(ErrorCode::root_mismatch, "{} has {} bytes in the shader and {} in C++", path, stride,
                        layout_.size);
        if (!is_opaque && !layout_.leaves.empty() && end_ <= layout_.leaves.back().offset)
            return fail(ErrorCode::root_mismatch, "{} ends at byte {} in the shader, but goes on in C++",
                        path, end_);
        return {};
    }

private:
    Result<> visit(Id id, std::uint32_t offset, const Member& member, const std::string& path) {
        const Definition& type = module_[id];
        if (++depth_ > deepest_nesting)
            return fail(ErrorCode::root_mismatch, "it nests deeper than {}", deepest_nesting);
        Result<> result;
        switch (type.op) {
        case Op::type_float: result = scalar({offset, type.operand(0) / 8, Kind::real}, path); break;
        case Op::type_int:
            result = scalar({offset, type.operand(0) / 8,
                             type.operand(1) ? Kind::signed_integer : Kind::unsigned_integer},
                            path);
            break;
        case Op::type_vector:
            result = repeat(type, type.operand(1), offset,
                            member.row_major ? member.matrix_stride : module_[type.operand(0)].operand(0) / 8,
                            member, path);
            break;
        case Op::type_matrix:
            result = repeat(type, type.operand(1), offset, member.row_major ? 4 : member.matrix_stride,
                            member, path);
            break;
        case Op::type_array:
            result =
                repeat(type, module_[type.operand(1)].operand(0), offset, type.array_stride, member, path);
            break;
        case Op::type_struct: result = structure(type, offset, path); break;
        case Op::type_pointer: result = pointer(type, offset, path); break;
        default: result = fail(ErrorCode::root_mismatch, "{} has a type with no fixed size", path);
        }
        --depth_;
        return result;
    }

    Result<> repeat(const Definition& type, std::uint32_t count, std::uint32_t offset, std::uint32_t stride,
                    const Member& member, const std::string& path) {
        if (stride == 0) return fail(ErrorCode::root_mismatch, "{} has no stride", path);
        for (std::uint32_t index = 0; index < std::min(count, layout_.size + 1); ++index)
            WEFT_TRY(visit(type.operand(0), offset + index * stride, member, path));
        return {};
    }

    Result<> structure(const Definition& type, std::uint32_t offset, const std::string& path) {
        if (is_field_type(type.name)) {
            WEFT_SET(const Leaf* leaf, leaf_at(offset, path));
            if (leaf->offset != offset || leaf->kind < Kind::image || field_type(*leaf) != type.name)
                return differ(path, offset, type.name, *leaf);
        }
        for (std::uint32_t index = 0; index < type.operands.size(); ++index) {
            const auto found = type.members.find(index);
            const Member member = found != type.members.end() ? found->second : Member{};
            const std::string name = member.name.empty() ? std::to_string(index) : std::string(member.name);
            WEFT_TRY(visit(type.operands[index], offset + member.offset, member,
                           std::format("{}.{}", path, name)));
        }
        return {};
    }

    Result<> pointer(const Definition& type, std::uint32_t offset, const std::string& path) {
        WEFT_SET(const Leaf* leaf, leaf_at(offset, path));
        const std::string_view name = module_[type.operand(1)].name;
        if (leaf->offset != offset || leaf->kind != Kind::buffer ||
            (is_field_type(name) && !name.starts_with(field_type(*leaf))))
            return differ(path, offset, is_field_type(name) ? name : "a pointer", *leaf);
        end_ = std::max(end_, offset + leaf->size);
        return Comparison(module_, leaf->element(), depth_).through(type, path + "[]");
    }

    Result<> scalar(const Leaf& seen, const std::string& path) {
        WEFT_SET(const Leaf* leaf, leaf_at(seen.offset, path));
        end_ = std::max(end_, seen.offset + seen.size);
        const bool inside = seen.offset + seen.size <= leaf->offset + leaf->size;
        // Shaders from other compilers may hold a field as plain integers.
        const bool matches =
            leaf->kind == Kind::opaque ? inside
            : leaf->kind >= Kind::buffer
                ? inside && seen.kind == Kind::unsigned_integer
                : leaf->offset == seen.offset && leaf->size == seen.size && leaf->kind == seen.kind;
        if (!matches) return differ(path, seen.offset, describe(seen), *leaf);
        return {};
    }

    [[nodiscard]] Result<const Leaf*> leaf_at(std::uint32_t offset, const std::string& path) const {
        const auto found = std::ranges::upper_bound(layout_.leaves, offset, {},
                                                    [](const Leaf& leaf) { return leaf.offset + leaf.size; });
        if (found != layout_.leaves.end() && found->offset <= offset) return &*found;
        return fail(ErrorCode::root_mismatch, "the shader has {} at byte {}, where C++ has nothing", path,
                    offset);
    }

    static std::unexpected<Error> differ(const std::string& path, std::uint32_t offset, std::string_view seen,
                                         const Leaf& leaf) {
        return fail(ErrorCode::root_mismatch, "{} at byte {} is {} in the shader, where C++ has {}", path,
                    offset, seen, describe(leaf));
    }

    const Module& module_;
    const Layout& layout_;
    int depth_;
    std::uint32_t end_ = 0;
};

Result<> compare(const Module& module, const Definition& push_block, const Layout& root) {
    const Definition& member = module[push_block.operand(0)];
    const auto is_integer = [](const Definition& type, std::uint32_t bits) {
        return type.op == Op::type_int && type.operand(0) == bits;
    };
    const bool is_bare_address =
        is_integer(member, 64) ||
        (member.op == Op::type_vector && member.operand(1) == 2 && is_integer(module[member.operand(0)], 32));
    if (push_block.operands.size() != 1 || (member.op != Op::type_pointer && !is_bare_address))
        return fail(ErrorCode::root_mismatch, "its push constants must be one pointer and nothing else");
    if (is_bare_address) return {}; // It says nothing of what lies behind it.
    return Comparison(module, root, 0).through(member, "root");
}

} // namespace

Result<> check_root(std::string_view shader_name, const Module& module, const Layout& root) {
    if (!module.push_block) return {};
    const Result<> same = compare(module, module[*module.push_block], root);
    if (same) return {};
    return fail(ErrorCode::root_mismatch, "shader '{}' does not match its root: {}", shader_name,
                same.error().message);
}

} // namespace spirv
} // namespace weft::detail
