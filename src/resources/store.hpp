// Everything that resources share. Each public handle keeps it, and so the device, alive.
#pragma once

#include "resources/pipeline_cache.hpp"
#include "resources/placeholders.hpp"
#include "resources/readback_pool.hpp"
#include "resources/sampler_cache.hpp"
#include "resources/slot_checks.hpp"
#include "resources/uploader.hpp"

#include <unordered_map>
#include <unordered_set>

namespace weft::detail {

class Program;

struct SpecHash {
    std::size_t operator()(const ImageSpec& spec) const;
    std::size_t operator()(const BufferSpec& spec) const;
};

/// Thread-safe.
class Store : public std::enable_shared_from_this<Store> {
public:
    [[nodiscard]] static Result<std::shared_ptr<Store>> create(Result<std::unique_ptr<Context>> context,
                                                               const DeviceOptions& options);
    explicit Store(std::unique_ptr<Context> context)
        : context_(std::move(context)), uploader_(*this), readbacks_(*this) {}
    Store(const Store&) = delete;
    ~Store();

    /// For the user to hold. Dropping the last copy retires the object.
    template <std::derived_from<Retirable> T>
    [[nodiscard]] std::shared_ptr<T> share(std::unique_ptr<T> object) {
        collect(); // So that a program that never runs a frame frees memory too.
        return {object.release(), [store = shared_from_this()](T* dropped) mutable {
                    std::exchange(store, {})->retire(std::unique_ptr<T>(dropped));
                }};
    }
    void retire(std::unique_ptr<Retirable> object) { graveyard_.retire(std::move(object)); }
    /// Destroys what is retired and finished with.
    void collect();
    [[nodiscard]] Result<> wait_idle();

    [[nodiscard]] Fence fence(Queue queue, std::uint64_t value);
    [[nodiscard]] Uid next_uid() { return static_cast<Uid>(++last_uid_); }

    /// The device is asked once for each description.
    [[nodiscard]] Result<MemoryRequirements> requirements(std::string_view name, const ImageSpec& spec);
    [[nodiscard]] MemoryRequirements requirements(const BufferSpec& spec);

    [[nodiscard]] const Context& context() const { return *context_; }
    [[nodiscard]] const Vulkan& vk() const { return context_->vk; }
    [[nodiscard]] Graveyard& graveyard() { return graveyard_; }
    [[nodiscard]] TextureHeap& heap() const { return *heap_; }
    [[nodiscard]] SamplerCache& samplers() const { return *samplers_; }
    [[nodiscard]] PipelineCache& pipeline_cache() const { return *pipeline_cache_; }
    /// Null unless in checked mode.
    [[nodiscard]] SlotChecks* slot_checks() const { return slot_checks_.get(); }
    [[nodiscard]] ReadbackPool& readbacks() { return readbacks_; }
    [[nodiscard]] Uploader& uploader() { return uploader_; }

    /// Every program that exists, for replacing shaders.
    struct Programs {
        std::mutex mutex;
        std::unordered_set<Program*> all;
    };
    Programs programs;

private:
    std::unique_ptr<Context> context_;
    std::unique_ptr<TextureHeap> heap_;
    std::unique_ptr<SamplerCache> samplers_;
    std::unique_ptr<PipelineCache> pipeline_cache_;
    std::unique_ptr<SlotChecks> slot_checks_;
    Placeholders placeholders_;
    Uploader uploader_;
    ReadbackPool readbacks_;
    Graveyard graveyard_;
    std::atomic<std::uint64_t> last_uid_ = 0;

    std::mutex requirements_mutex_;
    std::unordered_map<ImageSpec, MemoryRequirements, SpecHash> image_requirements_;
    std::unordered_map<BufferSpec, MemoryRequirements, SpecHash> buffer_requirements_;
};

/// Resources for the user to hold. With no `contents`, the buffer starts as zeros too.
[[nodiscard]] Result<std::shared_ptr<ImageState>> create_zeroed_image(Store& store, std::string_view name,
                                                                      const ImageInfo& info);
[[nodiscard]] Result<std::shared_ptr<BufferState>> create_filled_buffer(Store& store, std::string_view name,
                                                                        Bytes size, MemoryKind kind,
                                                                        std::span<const std::byte> contents);

/// Refuses a handle that is empty or of another device.
[[nodiscard]] Result<> check_owner(const Store& store, const ResourceState* resource);

} // namespace weft::detail
