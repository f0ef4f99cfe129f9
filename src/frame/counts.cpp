#include "frame/counts.hpp"

#include "base/fail.hpp"

namespace weft::detail {

Error too_many_groups(const Program& program, Extent groups) {
    const Extent most = program.most_groups;
    return fail(ErrorCode::limit_exceeded, "{}x{}x{} workgroups are beyond the device's {}x{}x{}",
                groups.width, groups.height, groups.depth, most.width, most.height, most.depth)
        .error();
}

Error unsound_draw(const Draw& draw, std::uint64_t available) {
    if (draw.indices.index_bytes == 0)
        return {ErrorCode::invalid_argument, "a draw needs indices or a count"};
    return fail(ErrorCode::out_of_range, "it draws {} indices from {} on, but there are {}",
                draw.count == remaining ? "all" : std::to_string(draw.count), draw.first, available)
        .error();
}

Error wrong_kind_of_draw(const Program& program) {
    return fail(ErrorCode::invalid_argument, "pipeline '{}' draws {}", program.name,
                program.uses_meshes() ? "mesh tasks, not vertices" : "vertices, not mesh tasks")
        .error();
}

} // namespace weft::detail
