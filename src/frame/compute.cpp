// Declaring dispatches.
#include "frame/counts.hpp"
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

} // namespace detail

using namespace detail;

Pass Frame::add_dispatch(Program* program, const Grid& grid, const RootArgument& root) {
    Declaration& frame = *declaration_;
    PassRecord& pass = begin_dispatch(frame, program, root);
    if (frame.failed()) return {frame, pass};
    const Extent groups = group_count(*program, grid);
    if (!fits(*program, groups)) [[unlikely]]
        frame.fail(pass, too_many_groups(*program, groups));
    pass.put(record::Dispatch{groups});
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
