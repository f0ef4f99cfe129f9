#pragma once

#include "resources/texture_heap.hpp"

#include <weft/sampler.hpp>

namespace weft::detail {

/// Thread-safe. Samplers are few and small, so none is ever given back.
class SamplerCache {
public:
    SamplerCache(const Context& context, TextureHeap& heap) : context_(context), heap_(heap) {}

    /// Makes those that `Sampler` names. Called first.
    [[nodiscard]] Result<> add_standard_samplers();
    [[nodiscard]] Result<Sampler> get(SamplerInfo info);

private:
    using Handle = Owned<VkSampler, &Vulkan::vkDestroySampler>;
    struct Entry {
        SamplerInfo info;
        Handle handle;
    };

    [[nodiscard]] Result<Handle> create(const SamplerInfo& info) const;

    const Context& context_;
    TextureHeap& heap_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
};

} // namespace weft::detail
