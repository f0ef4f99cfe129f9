// Device: memory, time and the device itself.
#include "base/fail.hpp"
#include "resources/store.hpp"

#include <weft/device.hpp>

namespace weft {

using namespace detail;

namespace {

/// Memory needs no retiring: the resources in it are retired, and hold it. But it does need the device.
Allocation hold(std::shared_ptr<Store> store, std::shared_ptr<AllocationState> memory) {
    struct Holder {
        std::shared_ptr<Store> store;
        std::shared_ptr<AllocationState> memory;
    };
    const auto holder = std::make_shared<Holder>(std::move(store), std::move(memory));
    return Allocation({holder, holder->memory.get()});
}

} // namespace

Result<MemoryRequirements> Device::requirements(const ImageInfo& info) const {
    WEFT_SET(const ImageSpec spec, persistent_spec(store_->context(), "image", info));
    return store_->requirements("image", spec);
}

Result<MemoryRequirements> Device::requirements(Bytes size) const {
    WEFT_TRY(buffer_size(store_->context(), "buffer", size.count, 1));
    return store_->requirements(BufferSpec{size, every_buffer_usage(store_->context())});
}

Result<Allocation> Device::allocate(std::string_view name, const MemoryRequirements& requirements,
                                    MemoryKind kind) const {
    WEFT_TRY(buffer_size(store_->context(), name, requirements.size.count, 1));
    if (!std::has_single_bit(requirements.alignment.count))
        return fail(ErrorCode::invalid_argument, "the alignment of '{}' is not a power of two", name);
    store_->collect();
    WEFT_SET(auto memory, store_->context().allocator().allocate(name, requirements, kind));
    return hold(store_, std::move(memory));
}

Allocation Device::adopt_memory(const ExternalMemory& memory) const {
    return hold(store_, std::make_shared<AllocationState>(store_->vk(), memory));
}

Result<GroupResources> Device::create_group(const Allocation& memory, const Group& group) const {
    if (!memory) return fail(ErrorCode::invalid_argument, "a group needs an allocation");
    if (!memory.state()->belongs_to(store_->vk()))
        return fail(ErrorCode::foreign_handle, "the group's allocation belongs to another device");
    const Context& context = store_->context();
    const auto at = [&](Bytes offset) {
        return Home{.memory = memory.state()->shared_from_this(), .offset = offset};
    };

    // Nothing reaches the GPU until all are bound, so a failure just destroys what was made.
    std::vector<std::unique_ptr<ImageState>> images;
    std::vector<std::unique_ptr<BufferState>> buffers;
    for (const Group::PlacedImage& image : group.images) {
        WEFT_SET(const ImageSpec spec, persistent_spec(context, image.name, image.info));
        WEFT_SET(images.emplace_back(), ImageState::create(*store_, image.name, spec, at(image.offset)));
    }
    for (const Group::PlacedBuffer& buffer : group.buffers) {
        WEFT_SET(const Bytes size, buffer_size(context, buffer.name, buffer.range.size.count, 1));
        WEFT_SET(buffers.emplace_back(),
                 BufferState::create(*store_, buffer.name, {size, every_buffer_usage(context)},
                                     at(buffer.range.offset)));
    }

    GroupResources made;
    for (auto& image : images)
        store_->uploader().initialise(*made.images.emplace_back(store_->share(std::move(image))).state(),
                                      std::nullopt);
    for (auto& buffer : buffers) made.buffers.emplace_back(store_->share(std::move(buffer)));
    return made;
}

Result<Fence> Device::run(FunctionRef<void(VkCommandBuffer)> record) const {
    WEFT_SET(const std::uint64_t value, store_->uploader().run(record));
    return store_->fence(Queue::graphics, value);
}

Result<Timeline> Device::create_timeline(std::string_view name) const {
    WEFT_SET(auto timeline, TimelineState::create(store_->context(), name, TimelineState::Signaller::user));
    return Timeline(store_->share(std::move(timeline)));
}

Timeline Device::adopt_timeline(VkSemaphore semaphore) const {
    return Timeline(store_->share(std::make_unique<TimelineState>(store_->context(), semaphore)));
}

Result<> Device::wait_idle() const {
    return store_->wait_idle();
}

Result<Sampler> Device::sampler(const SamplerInfo& info) const {
    return store_->samplers().get(info);
}

const ExternalDevice& Device::vulkan() const {
    return store_->context().handles();
}

const VkPhysicalDeviceProperties& Device::properties() const {
    return store_->context().properties().core;
}

bool Device::supports(Format format, VkFormatFeatureFlags2 features) const {
    return (store_->context().format_features(format) & features) == features;
}

} // namespace weft
