#pragma once

#include "device/context.hpp"

namespace weft::detail {

/// The driver's cache of compiled pipelines, and its file. Thread-safe.
class PipelineCache {
public:
    /// A file that is missing, damaged or from another driver gives an empty cache.
    [[nodiscard]] static Result<std::unique_ptr<PipelineCache>> open(const Context& context,
                                                                     std::string path);
    PipelineCache(const Context& context, std::string path) : context_(context), path_(std::move(path)) {}

    /// Writes nothing if there is no path, or if the file is as it should be.
    [[nodiscard]] Result<> save();
    [[nodiscard]] VkPipelineCache handle() const { return cache_.get(); }

private:
    using Handle = Owned<VkPipelineCache, &Vulkan::vkDestroyPipelineCache>;

    const Context& context_;
    std::string path_;
    Handle cache_;
    std::mutex mutex_;
    std::string saved_header_;
};

} // namespace weft::detail
