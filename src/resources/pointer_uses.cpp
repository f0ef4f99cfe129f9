#include "resources/pointer_uses.hpp"

#include <algorithm>

namespace weft::detail::spirv {
namespace {

constexpr std::uint32_t non_writable = 24;
constexpr std::uint32_t non_readable = 25;
constexpr std::uint32_t device_address_class = 5349;

constexpr Op load_op{61};
constexpr Op store_op{62};
constexpr Op access_chain_op{65};
constexpr Op atomic_load_op{227};
constexpr Op atomic_store_op{228};
/// A parameter, a call, a load, an extract, a copy, two casts, a select and a phi can each yield a pointer.
constexpr std::array pointer_sources{Op{55},  Op{57},  load_op, Op{81}, Op{83},
                                     Op{120}, Op{124}, Op{169}, Op{245}};

/// Those for integers, then those for floats.
bool is_atomic_update(Op op) {
    return (op > atomic_store_op && op <= Op{242}) || op == Op{5614} || op == Op{5615} || op == Op{6035};
}

} // namespace

void PointerUses::read(Op op, std::span<const std::uint32_t> in) {
    if (op == store_op || op == atomic_store_op) return access(in[0], false, true);
    if (in.size() < 2) return;
    if (const auto type = pointer_types_.find(in[0]);
        type != pointer_types_.end() && std::ranges::contains(pointer_sources, op))
        pointers_[in[1]] = type->second;
    if (in.size() < 3) return;

    if (op == Op::member_decorate) {
        if (in[2] == non_writable) read_only_blocks_.insert(in[0]);
        if (in[2] == non_readable) write_only_blocks_.insert(in[0]);
    } else if (op == Op::type_pointer) {
        if (in[1] == device_address_class &&
            (read_only_blocks_.contains(in[2]) || write_only_blocks_.contains(in[2])))
            pointer_types_[in[0]] = in[2];
    } else if (op == access_chain_op) {
        if (const auto base = pointers_.find(in[2]); base != pointers_.end())
            pointers_.emplace(in[1], Id{base->second});
    } else if (op == load_op || op == atomic_load_op || is_atomic_update(op)) {
        access(in[2], true, is_atomic_update(op));
    }
}

void PointerUses::access(Id pointer, bool reads, bool writes) {
    const auto found = pointers_.find(pointer);
    if (found == pointers_.end()) return;
    if (writes && read_only_blocks_.contains(found->second)) abuse_ = {found->second, true};
    if (reads && write_only_blocks_.contains(found->second)) abuse_ = {found->second, false};
}

} // namespace weft::detail::spirv
