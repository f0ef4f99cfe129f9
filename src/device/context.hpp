// The Vulkan device with its queues and allocator, whether Weft made them or the application did.
#pragma once

#include "device/instance.hpp"
#include "device/memory.hpp"
#include "device/queue.hpp"

#include <weft/format.hpp>

namespace weft::detail {

struct Properties {
    VkPhysicalDeviceProperties core{};
    VkPhysicalDeviceVulkan11Properties vulkan11{};
    VkPhysicalDeviceVulkan12Properties vulkan12{};
    VkPhysicalDeviceMeshShaderPropertiesEXT mesh_shader{};
    VkPhysicalDeviceAccelerationStructurePropertiesKHR acceleration_structure{};
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR ray_tracing{};
};

/// Thread-safe once made.
class Context {
public:
    [[nodiscard]] static Result<std::unique_ptr<Context>> create(const DeviceOptions& options);
    [[nodiscard]] static Result<std::unique_ptr<Context>> adopt(const ExternalDevice& device,
                                                                const DeviceOptions& options);
    explicit Context(const DeviceOptions& options);
    Context(const Context&) = delete;
    ~Context();

    /// The queue that does the work of `wanted`.
    [[nodiscard]] Queue available(Queue wanted) const {
        return queues_[std::to_underlying(wanted)] ? wanted : Queue::graphics;
    }
    [[nodiscard]] DeviceQueue& queue(Queue wanted) const {
        return *queues_[std::to_underlying(available(wanted))];
    }
    /// Of all the queues, each once.
    [[nodiscard]] std::span<const std::uint32_t> families() const { return families_; }
    [[nodiscard]] Moment submitted() const;
    [[nodiscard]] Moment finished() const;
    [[nodiscard]] Result<> wait(const Moment& moment) const;

    [[nodiscard]] const ExternalDevice& handles() const { return handles_; }
    [[nodiscard]] const Features& features() const { return handles_.features; }
    [[nodiscard]] const Properties& properties() const { return properties_; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.core.limits; }
    [[nodiscard]] VkFormatFeatureFlags2 format_features(Format format) const;
    [[nodiscard]] const Allocator& allocator() const { return *allocator_; }
    [[nodiscard]] Host& host() const { return host_ ? *host_ : default_host_; }

    /// Passes a result through, unless the device is lost: that is permanent, whatever later calls say.
    [[nodiscard]] VkResult watch(VkResult result) const;
    [[nodiscard]] bool is_lost() const { return lost_; }
    /// What the driver knows of why it was lost; empty if nothing.
    [[nodiscard]] std::string fault_report() const;
    /// Set in checked mode.
    [[nodiscard]] std::optional<std::uint64_t> check_seed() const { return check_seed_; }

    template <class Handle>
    void set_name(VkObjectType type, Handle handle, std::string_view name) const {
        if (handles_.debug_utils) name_object(type, reinterpret_cast<std::uint64_t>(handle), name);
    }

    Vulkan vk;

private:
    Result<> create_device(const DeviceOptions& options);
    Result<> finish(const DeviceOptions& options);
    void query_properties();
    void name_object(VkObjectType type, std::uint64_t handle, std::string_view name) const;

    Host* host_;
    std::optional<std::uint64_t> check_seed_;
    mutable Host default_host_;
    std::unique_ptr<Instance> instance_; // Null on an adopted device.
    ExternalDevice handles_;
    Properties properties_;
    std::vector<VkFormatFeatureFlags2> format_features_;
    std::array<std::unique_ptr<DeviceQueue>, queue_count> queues_;
    std::vector<std::uint32_t> families_;
    std::unique_ptr<Allocator> allocator_;
    mutable std::atomic<bool> lost_ = false;
};

} // namespace weft::detail
