#include "execute/timer.hpp"

#include "resources/store.hpp"

namespace weft::detail {

Result<> Timer::start(std::shared_ptr<const PlannedFrame> planned) {
    const Vulkan& vk = store_.vk();
    const std::uint32_t needed = 2 * count_of(planned->description.passes);
    if (needed == 0) return {};
    if (needed > ticks_.size()) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = std::bit_ceil(needed)};
        WEFT_SET(pool_, Pool::make(vk, "create timestamps", {}, vk.vkCreateQueryPool, &info));
        uid_ = store_.next_uid();
        ticks_.resize(info.queryCount);
    }
    vk.vkResetQueryPool(vk.device, pool_.get(), 0, needed);
    planned_ = std::move(planned);
    return {};
}

void Timer::record(VkCommandBuffer commands, Queue queue, plan::PassId pass, bool end) const {
    if (!planned_ || store_.context().queue(queue).timestamp_bits() == 0) return;
    store_.vk().vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_.get(),
                                     2 * std::to_underlying(pass) + end);
}

void Timer::read(GpuTimes& times) {
    const std::shared_ptr<const PlannedFrame> planned = std::exchange(planned_, nullptr);
    if (!planned) return;
    const Context& context = store_.context();
    const auto& passes = planned->description.passes;
    const std::span ticks(ticks_.data(), 2 * passes.size());
    if (context.vk.vkGetQueryPoolResults(
            context.vk.device, pool_.get(), 0, count_of(ticks), ticks.size_bytes(), ticks.data(),
            sizeof(Tick), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) < VK_SUCCESS)
        return;

    // Clocks wrap at their own width, so times are signed distances from any one tick.
    const auto reference = std::ranges::find_if(ticks, &Tick::available);
    const auto distance = [&](plan::PassId pass, bool end) -> std::optional<std::int64_t> {
        const Tick tick = ticks[2 * std::size_t{std::to_underlying(pass)} + end];
        if (tick.available == 0) return std::nullopt;
        const std::uint32_t unused_bits = 64 - context.queue(passes[pass].queue).timestamp_bits();
        return static_cast<std::int64_t>((tick.value - reference->value) << unused_bits) >> unused_bits;
    };
    std::int64_t earliest = 0;
    for (const plan::PassId pass : passes.ids())
        earliest = std::min(earliest, distance(pass, false).value_or(0));
    const auto time = [&](plan::PassId pass, bool end) {
        const auto since_start =
            static_cast<double>(std::max<std::int64_t>(distance(pass, end).value_or(earliest) - earliest, 0));
        return Nanoseconds{static_cast<std::uint64_t>(since_start * context.limits().timestampPeriod)};
    };

    times.planned = planned;
    times.passes.clear();
    times.frame = {};
    for (const plan::PassId pass : passes.ids())
        times.frame =
            std::max(times.frame, times.passes.emplace_back(time(pass, false), time(pass, true)).end);
}

} // namespace weft::detail
