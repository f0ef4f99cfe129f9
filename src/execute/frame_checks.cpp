#include "execute/frame_checks.hpp"

namespace weft::detail {
namespace {

/// Not a number as a float, and far too large as a count.
constexpr std::uint32_t poison_word = 0x7FBADBAD;
constexpr std::size_t most_passes_named = 4;

void record_poison(VkCommandBuffer commands, const plan::Resource& resource, ResourceState& state) {
    if (resource.kind == plan::ResourceKind::buffer)
        return state.store.vk().vkCmdFillBuffer(commands, static_cast<BufferState&>(state).handle, 0,
                                                VK_WHOLE_SIZE, poison_word);
    const FormatInfo& format = format_info(resource.format);
    if (format.block_width > 1) return;
    const Color color = format.numeric == Numeric::real
                            ? Color{1, 0, 1, 1}
                            : Color{poison_word, poison_word, poison_word, poison_word};
    const auto& image = static_cast<ImageState&>(state);
    record_clear(commands, image, image.whole(), to_vk({color, 0.5F, poison_word & 0xFF}, resource.format));
}

bool may_index(const plan::Use& use, const ViewKey& view) {
    const Access needed = view.type.storage ? Access::storage : Access::sampled;
    return (use.access == needed || use.access == Access::any) &&
           Subresources{use.mips, use.layers}.contains(view.part);
}

} // namespace

Result<> FrameChecks::start(const CachedFrame& cached, BumpAllocator& memory) {
    const plan::FrameDescription& frame = cached.description();
    WEFT_SET(block_, memory.allocate(offset_of(PassId{count_of(frame.passes)}), pointer_alignment));
    std::fill_n(block_.data, offset_of(PassId{count_of(frame.passes)}).count, std::byte{});
    first_uses_.assign(frame.resources.size(), nullptr);
    for (const plan::Step step : cached.plan().steps)
        for (const plan::Use& use : frame.uses_of(step.pass))
            if (first_uses_[use.resource] == nullptr) first_uses_[use.resource] = &use;
    planned_ = cached.planned();
    return {};
}

void FrameChecks::record_before(VkCommandBuffer commands, const CachedFrame& cached, PassId pass) const {
    const plan::FrameDescription& frame = cached.description();
    record_full_barrier(store_.vk(), commands);
    for (const plan::Use& use : frame.uses_of(pass))
        if (first_uses_[use.resource] == &use && !frame.resources[use.resource].imported)
            record_poison(commands, frame.resources[use.resource], cached.state(use.resource));
    store_.slot_checks()->record_running(commands, block_.address() + offset_of(pass).count);
    record_progress(commands, pass, Progress::running);
}

void FrameChecks::record_after(VkCommandBuffer commands, PassId pass) const {
    record_full_barrier(store_.vk(), commands);
    record_progress(commands, pass, Progress::finished);
}

void FrameChecks::record_progress(VkCommandBuffer commands, PassId pass, Progress progress) const {
    const Bytes at = block_.offset + offset_of(pass) + Bytes{offsetof(PassCheck, progress)};
    store_.vk().vkCmdFillBuffer(commands, block_.buffer->handle, at.count, sizeof progress,
                                std::to_underlying(progress));
    record_full_barrier(store_.vk(), commands);
}

Result<> FrameChecks::list_slots(const CachedFrame& cached, BumpAllocator& memory) const {
    const plan::FrameDescription& frame = cached.description();
    std::vector<SlotKey> keys;
    for (const plan::Step step : cached.plan().steps) {
        keys.clear();
        for (const plan::Use& use : frame.uses_of(step.pass))
            if (frame.resources[use.resource].kind == plan::ResourceKind::image)
                static_cast<ImageState&>(cached.state(use.resource))
                    .for_each_slot([&](const ViewKey& view, std::uint32_t slot) {
                        if (may_index(use, view)) keys.push_back(slot_key(view.type.storage, slot));
                    });
        WEFT_SET(const auto list, memory.allocate(Bytes{sizeof(SlotKey)} * keys.size(), pointer_alignment));
        std::ranges::copy(std::as_bytes(std::span(keys)), list.data);
        const PassCheck check{list.address(), count_of(keys)};
        std::memcpy(block_.data + offset_of(step.pass).count, &check, sizeof check);
    }
    return {};
}

Result<> FrameChecks::review() {
    const std::shared_ptr<const PlannedFrame> planned = std::exchange(planned_, nullptr);
    if (!planned) return {};
    WEFT_TRY(block_.buffer->invalidate());
    for (const plan::Step step : planned->plan.steps)
        if (const std::uint32_t stray = read(step.pass).stray_key; stray != 0)
            return fail(ErrorCode::undeclared_use, "pass '{}': a shader indexed {}",
                        planned->description.passes[step.pass].name,
                        store_.slot_checks()->describe(SlotKey{stray - 1}));
    return {};
}

/// Memory is undefined on a lost device, but in practice keeps what was written.
std::string FrameChecks::passes_in_flight() const {
    if (!planned_) return {};
    std::ignore = block_.buffer->invalidate();
    std::string names;
    std::size_t named = 0;
    for (const plan::Step step : planned_->plan.steps) {
        const Progress progress = read(step.pass).progress;
        if (progress == Progress::finished) continue;
        names +=
            std::format("{}'{}'", names.empty() ? "" : ", ", planned_->description.passes[step.pass].name);
        if (progress == Progress::running || ++named == most_passes_named) break;
    }
    return names;
}

} // namespace weft::detail
