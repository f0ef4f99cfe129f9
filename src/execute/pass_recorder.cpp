#include "execute/pass_recorder.hpp"

namespace weft::detail {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

} // namespace

Result<> PassRecorder::record(VkDeviceAddress roots) {
    roots_ = roots;
    record::All::for_each(pass_.commands, [this](const auto& command) {
        play(command);
        return !error_;
    });
    if (error_) return std::unexpected(*std::move(error_));
    return {};
}

void PassRecorder::fail(const Error& error) {
    if (!error_)
        error_ = weft::fail(error.code, "pass '{}': {}", declaration_.text(pass_.shape.name), error.message)
                     .error();
}

// Operands

void PassRecorder::note(const Outsider& outsider) {
    std::vector<Outsider>& noted = stretch_.outsiders;
    if (noted.empty() || noted.back() != outsider) noted.push_back(outsider);
}

ResourceState& PassRecorder::resource(ResourceId id) {
    ResourceState& state = frame_.cached.state(id);
    if (declaration_.resources[id].imported) note({pass_.id, false, std::to_underlying(id), state.uid});
    return state;
}

VkImageView PassRecorder::view(const UseShape& use) {
    const Result<View> made = image(declaration_.parts[use.part].resource).view(view_for(declaration_, use));
    if (!made) fail(made.error());
    return made ? made->handle : VK_NULL_HANDLE;
}

BufferLocation PassRecorder::locate(const BufferOperand& operand) {
    const BufferState* buffer = operand.asset;
    ByteRange range = operand.range;
    if (operand.source == BufferOperand::Source::resource) {
        buffer = &static_cast<BufferState&>(resource(ResourceId{operand.index}));
    } else if (operand.source == BufferOperand::Source::data) {
        const Data& data = declaration_.data[DataId{operand.index}];
        note({pass_.id, true, operand.index, data.buffer->uid, data.range.offset});
        buffer = data.buffer;
        range.offset += data.range.offset;
    }
    return {buffer->handle, range, buffer->address != 0 ? buffer->address + range.offset.count : 0};
}

// Dispatches and draws

void PassRecorder::bind_graphics(const Program& program, const DrawState& state) {
    if (std::exchange(bound_, &program) == &program && same_bits(bound_state_, state)) return;
    bound_state_ = state;
    if (const Result<> bound = binder_.bind(program, state, formats_, depth_read_only_); !bound)
        fail(bound.error());
    binder_.set_viewport(viewport_);
    binder_.set_scissor(scissor_);
}

void PassRecorder::play(const record::BindIndices& bind) {
    const BufferLocation indices = locate(bind.indices);
    binder_.bind_indices(indices.buffer, indices.range.offset, index_type(bind.index_bytes));
}

void PassRecorder::play(const record::Dispatch& dispatch) {
    vk_.vkCmdDispatch(commands_, dispatch.groups.width, dispatch.groups.height, dispatch.groups.depth);
}

void PassRecorder::play(const record::DispatchIndirect& dispatch) {
    const BufferLocation arguments = locate(dispatch.arguments);
    vk_.vkCmdDispatchIndirect(commands_, arguments.buffer, arguments.range.offset.count);
}

void PassRecorder::play(const record::Draw& draw) {
    const DrawArguments& a = draw.arguments;
    vk_.vkCmdDraw(commands_, a.count, a.instances, a.first, a.first_instance);
}

void PassRecorder::play(const record::DrawIndexed& draw) {
    const IndexedDrawArguments& a = draw.arguments;
    vk_.vkCmdDrawIndexed(commands_, a.count, a.instances, a.first, a.base_vertex, a.first_instance);
}

void PassRecorder::play(const record::DrawTasks& draw) {
    vk_.vkCmdDrawMeshTasksEXT(commands_, draw.groups.width, draw.groups.height, draw.groups.depth);
}

void PassRecorder::play(const record::DrawIndirect& draw) {
    const BufferLocation arguments = locate(draw.arguments);
    const auto most = static_cast<std::uint32_t>(arguments.range.size.count / draw.stride);
    if (draw.count) {
        const std::array counted{vk_.vkCmdDrawIndirectCount, vk_.vkCmdDrawIndexedIndirectCount,
                                 vk_.vkCmdDrawMeshTasksIndirectCountEXT};
        const BufferLocation count = locate(draw.count);
        counted[draw.kind](commands_, arguments.buffer, arguments.range.offset.count, count.buffer,
                           count.range.offset.count, most, draw.stride);
    } else {
        const std::array all{vk_.vkCmdDrawIndirect, vk_.vkCmdDrawIndexedIndirect,
                             vk_.vkCmdDrawMeshTasksIndirectEXT};
        all[draw.kind](commands_, arguments.buffer, arguments.range.offset.count, most, draw.stride);
    }
}

// Rendering scopes

VkRenderingAttachmentInfo PassRecorder::attachment(const record::Target& target) {
    const UseShape& use = pass_.uses[target.use];
    const auto& contents = frame_.cached.plan().graph.contents;
    // Checked mode loads its poison, so that it shows wherever the pass does not draw.
    const bool loads =
        frame_.slot.checks.is_running() ||
        (use.effect != Effect::overwrite && contents[frame_.cached.use_id(pass_, target.use)].before);
    // The passes of one scope have the same attachments, and those come first among a pass's uses.
    const bool stores = contents[frame_.cached.use_id(*last_in_scope_, target.use)].after;
    VkRenderingAttachmentInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                   .imageView = view(use),
                                   .imageLayout = general,
                                   .loadOp = target.clears ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                             : loads       ? VK_ATTACHMENT_LOAD_OP_LOAD
                                                           : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                   .storeOp = use.effect == Effect::read ? VK_ATTACHMENT_STORE_OP_NONE
                                              : stores                   ? VK_ATTACHMENT_STORE_OP_STORE
                                                                         : VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                   .clearValue = target.value.get()};
    if (target.resolve != no_use) {
        const FormatInfo& format = format_info(declaration_.parts[use.part].format);
        const bool averages = format.aspects == VK_IMAGE_ASPECT_COLOR_BIT && format.numeric == Numeric::real;
        info.resolveMode = averages ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
        info.resolveImageView = view(pass_.uses[target.resolve]);
        info.resolveImageLayout = general;
    }
    return info;
}

void PassRecorder::play(const record::Rendering& rendering) {
    const auto format_of = [&](const record::Target& target) {
        if (target.use == no_use) return Format::undefined;
        const Part& part = declaration_.parts[pass_.uses[target.use].part];
        formats_.samples = declaration_.resources[part.resource].samples;
        return part.format;
    };
    std::ranges::transform(rendering.color, formats_.color.begin(), format_of);
    formats_.depth = format_of(rendering.depth);
    formats_.view_mask = rendering.view_mask;
    depth_read_only_ =
        rendering.depth.use != no_use && pass_.uses[rendering.depth.use].effect == Effect::read;
    area_ = scissor_ = {{}, {rendering.width, rendering.height}};
    viewport_ = {0, 0, static_cast<float>(rendering.width), static_cast<float>(rendering.height), 0, 1};
    if (last_in_scope_ == nullptr) return;

    std::array<VkRenderingAttachmentInfo, max_color_targets> colors{};
    const std::uint32_t count = color_count(formats_);
    for (std::uint32_t slot = 0; slot < count; ++slot) colors[slot] = attachment(rendering.color[slot]);
    const VkImageAspectFlags aspects = format_info(formats_.depth).aspects;
    const VkRenderingAttachmentInfo depth =
        aspects != 0 ? attachment(rendering.depth) : VkRenderingAttachmentInfo{};
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = scissor_,
        .layerCount = rendering.layers,
        .viewMask = rendering.view_mask,
        .colorAttachmentCount = count,
        .pColorAttachments = colors.data(),
        .pDepthAttachment = (aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0 ? &depth : nullptr,
        .pStencilAttachment = (aspects & VK_IMAGE_ASPECT_STENCIL_BIT) != 0 ? &depth : nullptr};
    if (!error_) vk_.vkCmdBeginRendering(commands_, &info);
}

void PassRecorder::play(const record::Callback& callback) {
    if (renders()) {
        binder_.set_viewport(viewport_);
        binder_.set_scissor(scissor_);
    }
    const auto [type, object] = declaration_.callbacks[callback.index];
    Recorder recorder(*this);
    if (const Result<> outcome = type->call(object, recorder); !outcome) fail(outcome.error());
    if (std::exchange(raw_commands_, false)) forget_bindings();
}

// Transfers

void PassRecorder::play(const record::Clear& clear) {
    const Part& part = declaration_.parts[pass_.uses[clear.image].part];
    record_clear(commands_, image(part.resource), part.subresources, clear.value.get());
}

void PassRecorder::play(const record::Fill& fill) {
    const BufferLocation target = locate(fill.buffer);
    vk_.vkCmdFillBuffer(commands_, target.buffer, target.range.offset.count, target.range.size.count,
                        static_cast<std::uint32_t>(fill.word));
}

void PassRecorder::play(const record::CopyBuffer& copy) {
    const BufferLocation from = locate(copy.from);
    const BufferLocation to = locate(copy.to);
    const VkBufferCopy region{from.range.offset.count, to.range.offset.count, from.range.size.count};
    vk_.vkCmdCopyBuffer(commands_, from.buffer, to.buffer, 1, &region);
}

void PassRecorder::play(const record::CopyImage& copy) {
    vk_.vkCmdCopyImage(commands_, image(copy.from).handle, general, image(copy.to).handle, general, 1,
                       &copy.region);
}

void PassRecorder::play(const record::CopyTexels& copy) {
    const BufferLocation texels = locate(copy.buffer);
    VkBufferImageCopy region = copy.region;
    region.bufferOffset = texels.range.offset.count;
    if (copy.to_image)
        vk_.vkCmdCopyBufferToImage(commands_, texels.buffer, image(copy.image).handle, general, 1, &region);
    else
        vk_.vkCmdCopyImageToBuffer(commands_, image(copy.image).handle, general, texels.buffer, 1, &region);
}

void PassRecorder::play(const record::Blit& blit) {
    vk_.vkCmdBlitImage(commands_, image(blit.from).handle, general, image(blit.to).handle, general, 1,
                       &blit.region, blit.filter);
}

void PassRecorder::play(const record::ChangeLayout& change) {
    record_transition(commands_, image(change.image), {change.from, change.to}, {everything, everything});
}

// Rays

void PassRecorder::play(const record::Geometry& geometry) {
    geometry_.push_back(to_vk(geometry.layout, locate(geometry.elements).address,
                              geometry.indices ? locate(geometry.indices).address : 0));
    primitives_.push_back({geometry.layout.primitives});
}

void PassRecorder::play(const record::BuildStructure& build) {
    VkAccelerationStructureBuildGeometryInfoKHR info = build_info(build.of_instances, build.flags, geometry_);
    info.dstAccelerationStructure =
        static_cast<BufferState&>(resource(ResourceId{build.target.index})).structure();
    info.scratchData.deviceAddress = locate(build.scratch).address;
    if (build.refits) {
        info.mode = VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR;
        info.srcAccelerationStructure = info.dstAccelerationStructure;
    }
    const VkAccelerationStructureBuildRangeInfoKHR* ranges = primitives_.data();
    vk_.vkCmdBuildAccelerationStructuresKHR(commands_, 1, &info, &ranges);
}

void PassRecorder::play(const record::Trace& trace) {
    const auto& [generate, miss, hit, callable] = trace.program->build().binding_regions;
    vk_.vkCmdTraceRaysKHR(commands_, &generate, &miss, &hit, &callable, trace.size.width, trace.size.height,
                          trace.size.depth);
}

} // namespace weft::detail
