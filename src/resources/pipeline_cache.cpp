#include "resources/pipeline_cache.hpp"

#include <weft/file.hpp>

#include <cstring>

namespace weft::detail {
namespace {

constexpr Bytes largest_file = 1_GiB;

/// Drivers need not survive damaged data, and their own header has no length or checksum.
struct Header {
    std::array<char, 8> magic{'w', 'e', 'f', 't', 'p', 'c', '0', '1'};
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
    std::uint64_t vendor = 0;
    std::uint32_t device = 0;
    std::uint32_t driver = 0;
    std::array<std::uint8_t, VK_UUID_SIZE> uuid{};
};

std::string header_for(const Context& context, std::string_view data) {
    const VkPhysicalDeviceProperties& device = context.properties().core;
    const Header header{.size = data.size(),
                        .checksum = std::hash<std::string_view>{}(data),
                        .vendor = device.vendorID,
                        .device = device.deviceID,
                        .driver = device.driverVersion,
                        .uuid = std::to_array(device.pipelineCacheUUID)};
    return {reinterpret_cast<const char*>(&header), sizeof header};
}

} // namespace

Result<std::unique_ptr<PipelineCache>> PipelineCache::open(const Context& context, std::string path) {
    const std::string file = path.empty() ? "" : read_file(path, largest_file).value_or("");
    auto cache = std::make_unique<PipelineCache>(context, std::move(path));

    VkPipelineCacheCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    const std::string_view data = std::string_view(file).substr(std::min(file.size(), sizeof(Header)));
    if (std::string header = header_for(context, data); file.starts_with(header)) {
        info.initialDataSize = data.size();
        info.pInitialData = data.data();
        cache->saved_header_ = std::move(header);
    }
    WEFT_SET(cache->cache_, Handle::make(context.vk, "create the pipeline cache", {},
                                         context.vk.vkCreatePipelineCache, &info));
    return cache;
}

Result<> PipelineCache::save() {
    if (path_.empty()) return {};
    constexpr std::string_view action = "read the pipeline cache";
    const Vulkan& vk = context_.vk;
    const std::scoped_lock lock(mutex_);
    std::size_t size = 0;
    WEFT_TRY(check(context_.watch(vk.vkGetPipelineCacheData(vk.device, handle(), &size, nullptr)), action));
    std::string data(size, '\0');
    WEFT_TRY(check(vk.vkGetPipelineCacheData(vk.device, handle(), &size, data.data()), action));
    data.resize(size);

    std::string header = header_for(context_, data);
    if (header == saved_header_) return {};
    WEFT_TRY(write_file(path_, header + data));
    saved_header_ = std::move(header);
    return {};
}

} // namespace weft::detail
