#include "resources/store.hpp"

#include "base/fail.hpp"
#include "base/hash.hpp"

namespace weft::detail {
namespace {

// Sizes that change every frame would otherwise fill the tables for ever.
constexpr std::size_t most_remembered_requirements = 8192;

} // namespace

std::size_t SpecHash::operator()(const ImageSpec& spec) const {
    const ImageInfo& info = spec.info;
    return hash_of(info.format, info.extent.width, info.extent.height, info.extent.depth, info.mips,
                   info.layers, info.samples, info.usage);
}

std::size_t SpecHash::operator()(const BufferSpec& spec) const {
    return hash_of(spec.size.count, spec.usage);
}

Result<std::shared_ptr<Store>> Store::create(Result<std::unique_ptr<Context>> context,
                                             const DeviceOptions& options) {
    if (!context) return std::unexpected(std::move(context).error());
    auto store = std::make_shared<Store>(*std::move(context));
    WEFT_SET(store->heap_, TextureHeap::create(store->context(), options));
    store->samplers_ = std::make_unique<SamplerCache>(store->context(), *store->heap_);
    WEFT_TRY(store->samplers_->add_standard_samplers());
    WEFT_SET(store->pipeline_cache_, PipelineCache::open(store->context(), options.pipeline_cache_path));
    if (store->context().check_seed()) {
        WEFT_SET(store->slot_checks_, SlotChecks::create(*store, store->heap_->capacities()));
    }
    WEFT_TRY(add_placeholders(*store, store->placeholders_));
    return store;
}

Store::~Store() {
    // Nobody is left to hear of a failure, and a lost device still needs its objects destroyed.
    std::ignore = context_->wait(context_->submitted());
    if (pipeline_cache_) std::ignore = pipeline_cache_->save();
    graveyard_.clear();
}

void Store::collect() {
    graveyard_.date(
        [this] { return uploader_.flush() ? std::optional(context_->submitted()) : std::nullopt; });
    graveyard_.collect([this] { return context_->finished(); });
}

Result<> Store::wait_idle() {
    WEFT_TRY(uploader_.flush());
    WEFT_TRY(context_->wait(context_->submitted()));
    collect();
    return {};
}

Fence Store::fence(Queue queue, std::uint64_t value) {
    return {{shared_from_this(), &context_->queue(queue).timeline()}, value};
}

Result<MemoryRequirements> Store::requirements(std::string_view name, const ImageSpec& spec) {
    const std::scoped_lock lock(requirements_mutex_);
    if (const auto found = image_requirements_.find(spec); found != image_requirements_.end())
        return found->second;
    if (image_requirements_.size() == most_remembered_requirements) image_requirements_.clear();
    WEFT_SET(const MemoryRequirements needs, requirements_of(*context_, name, spec));
    return image_requirements_[spec] = needs;
}

MemoryRequirements Store::requirements(const BufferSpec& spec) {
    const std::scoped_lock lock(requirements_mutex_);
    if (const auto found = buffer_requirements_.find(spec); found != buffer_requirements_.end())
        return found->second;
    if (buffer_requirements_.size() == most_remembered_requirements) buffer_requirements_.clear();
    return buffer_requirements_[spec] = requirements_of(*context_, spec);
}

Result<> check_owner(const Store& store, const ResourceState* resource) {
    if (resource == nullptr) return fail(ErrorCode::invalid_argument, "a buffer or image handle is empty");
    if (&resource->store != &store)
        return fail(ErrorCode::foreign_handle, "'{}' belongs to another device", resource->name);
    return {};
}

ResourceState::ResourceState(Store& owner, std::string_view resource_name)
    : store(owner), name(resource_name), uid(owner.next_uid()) {}

Result<> ResourceState::settle(Bindable handle, const MemoryRequirements& needs, const Home& home) {
    memory_ = home.memory;
    memory_offset_ = home.offset;
    if (!memory_) {
        WEFT_SET(memory_, store.context().allocator().allocate(name, needs, home.kind, handle));
    } else if (needs.requires_dedicated) {
        return fail(ErrorCode::incompatible_memory, "'{}' requires an allocation of its own", name);
    }
    return memory_->bind(name, handle, needs, memory_offset_);
}

} // namespace weft::detail
