#include "resources/sampler_cache.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {

Result<> SamplerCache::add_standard_samplers() {
    for (const Filter filter : {Filter::linear, Filter::nearest})
        for (const Wrap wrap : {Wrap::clamp, Wrap::repeat})
            WEFT_TRY(get({filter, filter, filter, wrap, wrap, wrap}));
    return {};
}

Result<Sampler> SamplerCache::get(SamplerInfo info) {
    const VkPhysicalDeviceLimits& limits = context_.limits();
    if (std::isnan(info.anisotropy) || std::isnan(info.lod_bias) || !(info.min_lod <= info.max_lod))
        return fail(ErrorCode::invalid_argument,
                    "a sampler needs numbers, and min_lod no higher than max_lod");
    info.anisotropy = std::clamp(
        info.anisotropy, 1.F, context_.features().core.samplerAnisotropy ? limits.maxSamplerAnisotropy : 1.F);
    info.lod_bias = std::clamp(info.lod_bias, -limits.maxSamplerLodBias, limits.maxSamplerLodBias);

    const std::scoped_lock lock(mutex_);
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find(entries_, info, &Entry::info) - entries_.begin());
    if (index == entries_.size()) {
        if (index >= heap_.sampler_capacity())
            return fail(ErrorCode::heap_full, "there are {} different samplers already", index);
        WEFT_SET(Handle handle, create(info));
        heap_.set_sampler(index, handle.get());
        entries_.push_back({info, std::move(handle)});
    }
    return static_cast<Sampler>(index);
}

Result<SamplerCache::Handle> SamplerCache::create(const SamplerInfo& info) const {
    const bool reduces = info.reduction != VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
    if (reduces && !context_.features().vulkan12.samplerFilterMinmax)
        return fail(ErrorCode::missing_feature,
                    "a sampler's reduction needs samplerFilterMinmax, which the device lacks");
    if (reduces && info.compare)
        return fail(ErrorCode::invalid_argument, "a sampler cannot both compare and reduce");

    const VkSamplerReductionModeCreateInfo reduction{VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO,
                                                     nullptr, info.reduction};
    const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .pNext = reduces ? &reduction : nullptr,
                                      .magFilter = static_cast<VkFilter>(info.magnify),
                                      .minFilter = static_cast<VkFilter>(info.minify),
                                      .mipmapMode = static_cast<VkSamplerMipmapMode>(info.between_mips),
                                      .addressModeU = static_cast<VkSamplerAddressMode>(info.u),
                                      .addressModeV = static_cast<VkSamplerAddressMode>(info.v),
                                      .addressModeW = static_cast<VkSamplerAddressMode>(info.w),
                                      .mipLodBias = info.lod_bias,
                                      .anisotropyEnable = info.anisotropy > 1,
                                      .maxAnisotropy = info.anisotropy,
                                      .compareEnable = info.compare.has_value(),
                                      .compareOp =
                                          static_cast<VkCompareOp>(info.compare.value_or(Compare::never)),
                                      .minLod = info.min_lod,
                                      .maxLod = info.max_lod,
                                      .borderColor = info.border};
    return Handle::make(context_.vk, "create a sampler", {}, context_.vk.vkCreateSampler, &sampler);
}

} // namespace weft::detail
