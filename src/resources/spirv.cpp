#include "resources/spirv.hpp"

#include "base/fail.hpp"
#include "resources/pointer_uses.hpp"
#include "resources/texture_heap.hpp"

#include <algorithm>

namespace weft::detail::spirv {
namespace {

using Words = std::span<const std::uint32_t>;

constexpr std::uint32_t magic = 0x07230203;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t lists_all_variables_since = 0x00010400;
constexpr std::uint32_t local_size_mode = 17;
constexpr std::uint32_t local_size_id_mode = 38;
constexpr std::uint32_t workgroup_size_built_in = 25;
constexpr std::uint32_t uniform_class = 2;
constexpr std::uint32_t push_constant_class = 9;
constexpr std::uint32_t storage_buffer_class = 12;

enum class Decoration : std::uint32_t {
    spec_id = 1,
    row_major = 4,
    array_stride = 6,
    matrix_stride = 7,
    built_in = 11,
    binding = 33,
    descriptor_set = 34,
    offset = 35,
};

std::string_view text_of(Words words) {
    const std::string_view all(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    return all.substr(0, all.find('\0'));
}

VkShaderStageFlagBits stage_of(std::uint32_t execution_model) {
    switch (execution_model) {
    case 0: return VK_SHADER_STAGE_VERTEX_BIT;
    case 4: return VK_SHADER_STAGE_FRAGMENT_BIT;
    case 5: return VK_SHADER_STAGE_COMPUTE_BIT;
    case 5313: return VK_SHADER_STAGE_RAYGEN_BIT_KHR;
    case 5314: return VK_SHADER_STAGE_INTERSECTION_BIT_KHR;
    case 5315: return VK_SHADER_STAGE_ANY_HIT_BIT_KHR;
    case 5316: return VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
    case 5317: return VK_SHADER_STAGE_MISS_BIT_KHR;
    case 5364: return VK_SHADER_STAGE_TASK_BIT_EXT;
    case 5365: return VK_SHADER_STAGE_MESH_BIT_EXT;
    default: return {};
    }
}

class Reader {
public:
    Reader(const Shader& shader, List<Constant> constants) : shader_(shader), constants_(constants) {}

    Result<Module> read() {
        Words words = shader_.code;
        if (words.size() < header_words || words[0] != magic) return refuse("is not SPIR-V");
        bool in_function = true; // Until one has ended.
        for (words = words.subspan(header_words); !words.empty(); words = words.subspan(words[0] >> 16)) {
            const std::size_t length = words[0] >> 16;
            if (length == 0 || length > words.size()) return refuse("is cut short or damaged");
            const Op op = static_cast<Op>(words[0] & 0xFFFF);
            if (op == Op::function || op == Op::function_end) in_function = op == Op::function;
            if (length > 1) read_instruction(op, words.subspan(1, length - 1));
        }
        if (in_function) return refuse("is cut short or damaged");
        if (!entry_) return refuse(std::format("has no entry point '{}'", shader_.entry));
        if (foreign_descriptor_)
            return refuse(
                std::format("has a descriptor of its own ('{}'): reach buffers and images through the root",
                            module_[*foreign_descriptor_].name));
        if (const auto abuse = pointer_uses_.abuse())
            return refuse(std::format("{} through a {} field: declare it with WEFT_UPDATE",
                                      abuse->writes ? "writes" : "reads", module_[abuse->block].name));
        find_local_size();
        return std::move(module_);
    }

private:
    void read_instruction(Op op, Words in) {
        pointer_uses_.read(op, in);
        const auto define = [&](std::size_t result) {
            if (in.size() <= result) return;
            Definition& definition = module_.definitions[in[result]];
            definition.op = op;
            definition.operands = in.subspan(result + 1);
        };
        switch (op) {
        case Op::capability: module_.capabilities.push_back(in[0]); break;
        case Op::entry_point: read_entry_point(in); break;
        case Op::execution_mode:
        case Op::execution_mode_id:
            if (in.size() == 5 && in[0] == entry_ &&
                (in[1] == local_size_mode || in[1] == local_size_id_mode))
                local_size_ = in.subspan(1);
            break;
        case Op::name: module_.definitions[in[0]].name = text_of(in.subspan(1)); break;
        case Op::member_name:
            if (in.size() > 2) module_.definitions[in[0]].members[in[1]].name = text_of(in.subspan(2));
            break;
        case Op::decorate:
            if (in.size() > 2) decorate(in[0], Decoration{in[1]}, in[2]);
            break;
        case Op::member_decorate:
            if (in.size() > 2)
                decorate(module_.definitions[in[0]].members[in[1]], Decoration{in[2]}, in.back());
            break;
        case Op::type_int:
        case Op::type_float:
        case Op::type_vector:
        case Op::type_matrix:
        case Op::type_array:
        case Op::type_runtime_array:
        case Op::type_struct:
        case Op::type_pointer: define(0); break;
        case Op::constant:
        case Op::constant_composite:
        case Op::spec_constant:
        case Op::spec_constant_composite: define(1); break;
        case Op::variable:
            if (in.size() > 2 && is_used(in[1])) read_variable(in[0], in[1], in[2]);
            break;
        default: break;
        }
    }

    void read_entry_point(Words in) {
        if (in.size() < 3 || text_of(in.subspan(2)) != shader_.entry) return;
        module_.stage = stage_of(in[0]);
        entry_ = in[1];
        interface_ = in.subspan(std::min(in.size(), 3 + shader_.entry.size() / 4));
    }

    void read_variable(Id pointer_type, Id id, std::uint32_t storage_class) {
        if (storage_class == push_constant_class) module_.push_block = module_[pointer_type].operand(1);
        if (storage_class == uniform_class || storage_class == storage_buffer_class) foreign_descriptor_ = id;
    }

    void decorate(Id id, Decoration decoration, std::uint32_t value) {
        if (decoration == Decoration::array_stride) module_.definitions[id].array_stride = value;
        if (decoration == Decoration::spec_id) module_.definitions[id].spec_id = value;
        if (decoration == Decoration::built_in && value == workgroup_size_built_in) workgroup_size_ = id;
        const bool outside_heap = (decoration == Decoration::descriptor_set && value != 0) ||
                                  (decoration == Decoration::binding && value >= heap_binding_count);
        if (outside_heap && is_used(id)) foreign_descriptor_ = id;
    }

    static void decorate(Member& member, Decoration decoration, std::uint32_t value) {
        if (decoration == Decoration::offset) member.offset = value;
        if (decoration == Decoration::matrix_stride) member.matrix_stride = value;
        if (decoration == Decoration::row_major) member.row_major = true;
    }

    [[nodiscard]] bool is_used(Id variable) const {
        return shader_.code[1] < lists_all_variables_since || std::ranges::contains(interface_, variable);
    }

    [[nodiscard]] std::uint32_t value_of(Id id) const {
        const Definition& constant = module_[id];
        const auto given = std::ranges::find(constants_, constant.spec_id, &Constant::id);
        return given != constants_.end() ? given->bits : constant.operand(0);
    }

    void find_local_size() {
        if (const Definition& size = module_[workgroup_size_]; size.operands.size() == 3)
            module_.local_size = {value_of(size.operand(0)), value_of(size.operand(1)),
                                  value_of(size.operand(2))};
        else if (!local_size_.empty() && local_size_[0] == local_size_id_mode)
            module_.local_size = {value_of(local_size_[1]), value_of(local_size_[2]),
                                  value_of(local_size_[3])};
        else if (!local_size_.empty())
            module_.local_size = {local_size_[1], local_size_[2], local_size_[3]};
    }

    [[nodiscard]] std::unexpected<Error> refuse(std::string_view why) const {
        return fail(ErrorCode::invalid_shader, "shader '{}' {}", shader_.name, why);
    }

    const Shader& shader_;
    List<Constant> constants_;
    Module module_;
    PointerUses pointer_uses_;
    std::optional<Id> entry_;
    Words interface_;
    Words local_size_; // The mode, then three sizes or ids.
    Id workgroup_size_ = 0;
    std::optional<Id> foreign_descriptor_;
};

} // namespace

const Definition& Module::operator[](Id id) const {
    static const Definition unknown;
    const auto found = definitions.find(id);
    return found != definitions.end() ? found->second : unknown;
}

Result<Module> reflect(const Shader& shader, List<Constant> constants) {
    return Reader(shader, constants).read();
}

} // namespace weft::detail::spirv
