// What Weft needs to know of a SPIR-V module: its entry point, its needs, and the types behind its root.
#pragma once

#include <weft/error.hpp>
#include <weft/pipeline.hpp>

#include <optional>
#include <unordered_map>

namespace weft::detail::spirv {

using Id = std::uint32_t;

/// The opcodes that Weft reads, as the SPIR-V specification numbers them.
enum class Op : std::uint16_t {
    name = 5,
    member_name = 6,
    entry_point = 15,
    execution_mode = 16,
    capability = 17,
    type_int = 21,
    type_float = 22,
    type_vector = 23,
    type_matrix = 24,
    type_array = 28,
    type_runtime_array = 29,
    type_struct = 30,
    type_pointer = 32,
    constant = 43,
    constant_composite = 44,
    spec_constant = 50,
    spec_constant_composite = 51,
    function = 54,
    function_end = 56,
    variable = 59,
    decorate = 71,
    member_decorate = 72,
    execution_mode_id = 331,
};

struct Member {
    std::string_view name{};
    std::uint32_t offset = 0;
    std::uint32_t matrix_stride = 0;
    bool row_major = false;
};

/// A type, a constant or a variable.
struct Definition {
    Op op{};
    std::span<const std::uint32_t> operands{}; ///< Those after the result id.
    std::string_view name{};
    std::uint32_t array_stride = 0;
    std::optional<std::uint32_t> spec_id{};
    std::unordered_map<std::uint32_t, Member> members{};

    [[nodiscard]] std::uint32_t operand(std::size_t index) const {
        return index < operands.size() ? operands[index] : 0;
    }
};

/// Borrows the shader's code.
struct Module {
    VkShaderStageFlagBits stage{};
    Extent local_size{};
    std::vector<std::uint32_t> capabilities{};
    std::optional<Id> push_block{}; ///< The type of the push constants.
    std::unordered_map<Id, Definition> definitions{};

    /// An unknown id gives a definition with no opcode.
    [[nodiscard]] const Definition& operator[](Id id) const;
};

/// Refuses code that is cut short, lacks the entry point, or wants descriptors that the heap does not have.
/// It is no validator: the code is otherwise trusted, as Vulkan trusts it.
[[nodiscard]] Result<Module> reflect(const Shader& shader, List<Constant> constants);

/// Compares what the shader's push constant points to with the C++ struct, and so on through its pointers.
[[nodiscard]] Result<> check_root(std::string_view shader_name, const Module& module, const Layout& root);

} // namespace weft::detail::spirv
