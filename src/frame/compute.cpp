// Declaring dispatches.
#include "frame/declaration.hpp"

namespace weft {
namespace detail {

PassRecord& begin_dispatch(Declaration& frame, const Program* program, const RootArgument& root) {
    PassRecord& pass = frame.add_pass(program ? std::string_view(program->name) : "dispatch",
                                      PassKind::compute, Queue::compute);
    if (!frame.check_program(pass, program)) return pass;
    pass.shape.stages = program->stages;
    pass.put(record::BindProgram{program, program->build().uid});
    frame.add_root(pass, program->root, root);
    return pass;
}

Result<Extent> group_count(const Program& program, const Grid& grid) {
    Extent groups = grid.size;
    if (grid.in_threads) {
        const auto cover = [](std::uint32_t threads, std::uint32_t local) {
            return threads / local + (threads % local != 0);
        };
        const Extent local = program.local_size();
        groups = {cover(groups.width, local.width), cover(groups.height, local.height),
                  cover(groups.depth, local.depth)};
    }
    const Properties& device = program.store.context().properties();
    const bool tasks = (program.stages & VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT) != 0;
    const std::span<const std::uint32_t, 3> most = !program.uses_meshes()
                                                       ? device.core.limits.maxComputeWorkGroupCount
                                                   : tasks ? device.mesh_shader.maxTaskWorkGroupCount
                                                           : device.mesh_shader.maxMeshWorkGroupCount;
    if (groups.width > most[0] || groups.height > most[1] || groups.depth > most[2])
        return fail(ErrorCode::limit_exceeded, "{}x{}x{} workgroups are beyond the device's {}x{}x{}",
                    groups.width, groups.height, groups.depth, most[0], most[1], most[2]);
    return groups;
}

} // namespace detail

using namespace detail;

Pass Frame::add_dispatch(Program* program, const Grid& grid, const RootArgument& root) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_dispatch(frame, program, root);
    if (!frame.failed())
        pass.put(record::Dispatch{frame.accept(group_count(*program, grid), &pass).value_or(Extent{})});
    return {frame, pass};
}

Pass Frame::add_dispatch(Program* program, BufferRef<GroupArguments> arguments, const RootArgument& root) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_dispatch(frame, program, root);
    pass.put(record::DispatchIndirect{frame.use_aligned(pass, arguments.ref(), Access::indirect, Effect::read,
                                                        Bytes{sizeof(GroupArguments)})});
    return {frame, pass};
}

} // namespace weft
