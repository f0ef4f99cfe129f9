// What any pass can be told.
#include "frame/declaration.hpp"

namespace weft {
namespace detail {

PassHandle::PassHandle(Declaration& frame, PassRecord& record)
    : frame_(&frame), record_(&record), stamp_(frame.stamp()) {}

bool PassHandle::is_open() const {
    if (stamp_ == frame_->stamp() && frame_->is_open()) [[likely]]
        return true;
    frame_->fail({ErrorCode::foreign_handle, "a pass of an earlier frame was added to"});
    return false;
}

void PassHandle::set_name(std::string_view name) const {
    if (is_open()) record_->shape.name = frame_->add_name(name);
}

void PassHandle::set_queue(Queue queue) const {
    if (is_open()) record_->shape.queue = queue;
}

void PassHandle::set_keep() const {
    if (is_open()) record_->shape.keep = true;
}

void PassHandle::add_use(Ref resource, std::optional<Access> access, Effect effect) const {
    if (!is_open()) return;
    const Part* part = frame_->find_part(resource.token);
    const ResourceShape* shape = part ? &frame_->resources[part->resource] : nullptr;
    const bool is_image = shape && shape->is_image();
    const Access usual = shape && shape->is_structure         ? Access::acceleration
                         : is_image && effect == Effect::read ? Access::sampled
                                                              : Access::storage;
    if (is_image)
        frame_->add_use(*record_, {PartId{resource.token.part()}, access.value_or(usual), effect});
    else
        std::ignore = frame_->use_buffer(*record_, resource, access.value_or(usual), effect);
}

void PassHandle::add_wait(const Fence& fence) const {
    if (!is_open()) return;
    // Set even for a fence that is always reached, so that the first frame has the shape of the rest.
    record_->shape.waits = true;
    TimelineState* timeline = fence.state();
    if (timeline == nullptr) return;
    if (&timeline->context() != &frame_->store().context())
        return frame_->fail(*record_, ErrorCode::foreign_handle, "it waits for a fence of another device");
    frame_->handshakes.push_back({record_, false, timeline->semaphore(), fence.value(), timeline});
}

void PassHandle::add_signal(const Fence& fence) const {
    if (!is_open()) return;
    TimelineState* timeline = fence.state();
    if (timeline == nullptr || timeline->signaller() != TimelineState::Signaller::user)
        return frame_->fail(*record_, ErrorCode::invalid_argument,
                            "it can signal only a fence from Timeline::at");
    if (&timeline->context() != &frame_->store().context())
        return frame_->fail(*record_, ErrorCode::foreign_handle, "it signals a fence of another device");

    const auto is_out_of_order = [&](const Handshake& other) {
        if (!other.signals || other.timeline != timeline) return false;
        return other.pass == record_ || (other.pass->serial < record_->serial ? other.value >= fence.value()
                                                                              : other.value <= fence.value());
    };
    if (fence.value() <= timeline->promised ||
        (timeline->has_reached(fence.value()) && !timeline->context().is_lost()) ||
        std::ranges::any_of(frame_->handshakes, is_out_of_order))
        return frame_->fail(*record_, ErrorCode::invalid_argument,
                            "it signals {}, but a timeline must rise from pass to pass", fence.value());
    record_->shape.signals = true;
    frame_->handshakes.push_back({record_, true, timeline->semaphore(), fence.value(), timeline});
}

void PassHandle::add_callback(const CallbackType& type, void* callback) const {
    if (!is_open()) return;
    PassShape& shape = record_->shape;
    if (shape.kind == PassKind::compute) shape.stages |= VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    if (shape.kind == PassKind::raster) {
        const auto& meshes = frame_->store().context().features().mesh_shader;
        shape.stages |= VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                        (meshes.meshShader ? VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT : 0) |
                        (meshes.taskShader ? VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT : 0);
        // A rendering scope cannot be split between threads.
        if (frame_->is_parallel()) shape.own_rendering = true;
    }
    frame_->add_callback(*record_, type, callback);
}

} // namespace detail

Pass Frame::add_pass(std::string_view name, PassKind kind) {
    const Queue furthest = kind == PassKind::raster    ? Queue::graphics
                           : kind == PassKind::compute ? Queue::compute
                                                       : Queue::transfer;
    detail::PassRecord& pass = declaration_->add_pass(name, kind, furthest);
    pass.shape.own_rendering = kind == PassKind::raster; // The callback begins it.
    return {*declaration_, pass};
}

} // namespace weft
