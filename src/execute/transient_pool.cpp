#include "execute/transient_pool.hpp"

#include "base/hash.hpp"

namespace weft::detail {

std::size_t TransientPool::KeyHash::operator()(const Key& key) const {
    const auto* image = std::get_if<ImageSpec>(&key.spec);
    const auto* buffer = std::get_if<BufferSpec>(&key.spec);
    return hash_of(image ? SpecHash{}(*image) : 0, buffer ? SpecHash{}(*buffer) : 0, key.heap,
                   key.offset.count);
}

Result<std::vector<std::shared_ptr<TransientHeap>>>
TransientPool::find_heaps(std::span<const plan::Heap> wanted) {
    std::vector<std::shared_ptr<TransientHeap>> found(wanted.size());
    const auto is_free = [&](const TransientHeap& heap) {
        return std::ranges::none_of(found, [&](const auto& taken) { return taken.get() == &heap; });
    };
    const auto needs_of = [&](std::size_t index) {
        return MemoryRequirements{wanted[index].size, wanted[index].alignment, wanted[index].type_bits, true};
    };

    for (std::size_t index = 0; index < wanted.size(); ++index)
        for (const auto& heap : heaps_)
            if (!wanted[index].dedicated && heap->memory->suits(needs_of(index)) && is_free(*heap) &&
                (!found[index] || heap->memory->size() < found[index]->memory->size()))
                found[index] = heap;

    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (found[index] || wanted[index].dedicated) continue;
        // The new heap will serve whatever the smaller ones of its type did.
        release_if([&](const TransientHeap& heap) {
            return is_free(heap) && (wanted[index].type_bits >> heap.memory->type_index() & 1) != 0;
        });
        WEFT_SET(auto memory,
                 store_.context().allocator().allocate("transients", needs_of(index), MemoryKind::device));
        found[index] =
            heaps_.emplace_back(std::make_shared<TransientHeap>(std::move(memory), store_.next_uid()));
    }
    return found;
}

Result<std::shared_ptr<ResourceState>> TransientPool::find_handle(std::string_view name,
                                                                  const TransientSpec& spec,
                                                                  const TransientHeap* heap, Bytes offset) {
    // A dedicated resource is its own place, so no other can stand in for it. Checked mode shares none
    // either, so that it can tell the resources apart by their slots.
    const Key key{spec, heap && !store_.slot_checks() ? heap->uid : store_.next_uid(), offset};
    if (const auto found = handles_.find(key); found != handles_.end()) return found->second.lock();

    const Home home{.memory = heap ? heap->memory : nullptr, .offset = offset};
    std::unique_ptr<ResourceState> made;
    if (const auto* image = std::get_if<ImageSpec>(&spec)) {
        WEFT_SET(made, ImageState::create(store_, name, *image, home));
    } else {
        WEFT_SET(made, BufferState::create(store_, name, *std::get_if<BufferSpec>(&spec), home));
    }
    std::shared_ptr<ResourceState> handle(made.release(), [this, key](ResourceState* unused) {
        graveyard_.retire(std::unique_ptr<ResourceState>(unused));
        handles_.erase(Key(key));
    });
    handles_.emplace(key, handle);
    return handle;
}

bool TransientPool::review_heaps(bool settled) {
    const std::size_t before = heaps_.size();
    release_if([&](const TransientHeap& heap) {
        const Bytes size = heap.memory->size();
        return heap.recent_need < (settled ? size - size / 8 : size / 8);
    });
    for (const auto& heap : heaps_) heap->recent_need = {};
    return heaps_.size() != before;
}

void TransientPool::release_heaps() {
    release_if([](const TransientHeap&) { return true; });
}

/// The memory itself goes with the last handle in it.
void TransientPool::release_if(FunctionRef<bool(const TransientHeap&)> unwanted) {
    for (const auto& heap : heaps_)
        if (unwanted(*heap)) heap->memory.reset();
    std::erase_if(heaps_, [](const auto& heap) { return !heap->memory; });
}

void TransientPool::collect() {
    graveyard_.date([this] { return std::optional(store_.context().submitted()); });
    graveyard_.collect([this] { return store_.context().finished(); });
}

Bytes TransientPool::heap_bytes() const {
    Bytes total;
    for (const auto& heap : heaps_) total += heap->memory->size();
    return total;
}

} // namespace weft::detail
