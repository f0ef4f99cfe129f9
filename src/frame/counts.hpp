// The counts of dispatches and draws, for declared commands and callbacks alike. They are worked out for
// every command, so the checks are inline and their errors are not.
#pragma once

#include "frame/records.hpp"

namespace weft::detail {

[[nodiscard]] inline Extent group_count(const Program& program, const Grid& grid) {
    if (!grid.in_threads) return grid.size;
    const auto cover = [](std::uint32_t threads, std::uint32_t local) {
        return threads / local + (threads % local != 0);
    };
    const Extent local = program.build().local_size;
    return {cover(grid.size.width, local.width), cover(grid.size.height, local.height),
            cover(grid.size.depth, local.depth)};
}
[[nodiscard]] inline bool fits(const Program& program, Extent groups) {
    const Extent most = program.most_groups;
    return groups.width <= most.width && groups.height <= most.height && groups.depth <= most.depth;
}
[[gnu::cold]] Error too_many_groups(const Program& program, Extent groups);

[[nodiscard]] constexpr std::uint64_t index_count(Bytes size, std::uint32_t index_bytes) {
    return size.count >> (index_bytes / 2);
}
/// `available` counts its indices, if it has any.
[[nodiscard]] inline bool is_sound(const Draw& draw, std::uint64_t available) {
    if (draw.indices.index_bytes == 0) return draw.count != remaining;
    return draw.first <= available && (draw.count == remaining || draw.count <= available - draw.first);
}
[[gnu::cold]] Error unsound_draw(const Draw& draw, std::uint64_t available);
[[gnu::cold]] Error wrong_kind_of_draw(const Program& program);

[[nodiscard]] inline record::Draw vertex_draw(const Draw& draw) {
    return {{draw.count, draw.instances, draw.first, draw.first_instance}};
}
[[nodiscard]] inline record::DrawIndexed indexed_draw(const Draw& draw, std::uint64_t available) {
    const std::uint32_t count =
        draw.count == remaining ? static_cast<std::uint32_t>(available - draw.first) : draw.count;
    return {{count, draw.instances, draw.first, draw.base_vertex, draw.first_instance}};
}

} // namespace weft::detail
