// What buffers and images have in common.
#pragma once

#include "device/context.hpp"

namespace weft::detail {

class Store;

/// Never repeats on one device, as addresses and Vulkan handles do. Recorded commands are matched by it.
enum class Uid : std::uint64_t {};

/// Where a resource's memory comes from: `memory` at `offset` or, if that is null, an allocation of its own.
struct Home {
    MemoryKind kind = MemoryKind::device;
    std::shared_ptr<AllocationState> memory{};
    Bytes offset{};
};

class ResourceState : public Retirable {
public:
    Store& store;
    const std::string name;
    const Uid uid;
    bool concurrent = true; ///< Any of Weft's queues may use it.

    /// The uploader's: the batch that last wrote it.
    std::uint64_t upload_batch = 0;
    /// The open frame's: if `imported_by` is that frame, the part that names the whole resource there.
    std::uint64_t imported_by = 0;
    std::uint32_t imported_part = 0;

protected:
    ResourceState(Store& owner, std::string_view resource_name);

    /// Allocates if need be, binds, and keeps the memory alive.
    [[nodiscard]] Result<> settle(Bindable handle, const MemoryRequirements& needs, const Home& home);

    std::shared_ptr<AllocationState> memory_; // Outlives the handles of the derived classes.
    Bytes memory_offset_;
};

/// Sets the sharing members of a buffer's or an image's create info.
template <class CreateInfo>
void set_sharing(CreateInfo& info, const Context& context, bool concurrent) {
    if (!concurrent || context.families().size() < 2) return;
    info.sharingMode = VK_SHARING_MODE_CONCURRENT;
    info.queueFamilyIndexCount = count_of(context.families());
    info.pQueueFamilyIndices = context.families().data();
}

} // namespace weft::detail
