#include "resources/uploader.hpp"

#include "resources/store.hpp"

#include <cstring>

namespace weft::detail {
namespace {

// Sent on at this size, so that the GPU copies one piece while the CPU stages the next.
constexpr Bytes piece_size = 16_MiB;

struct StagedTexels {
    VkBuffer buffer;
    VkBufferImageCopy copy;
};

Result<std::vector<StagedTexels>> stage(BumpAllocator& staging, Format format, std::span<const Texels> parts,
                                        Uploader::Data data) {
    std::vector<StagedTexels> staged;
    for (const Texels& part : parts) {
        const Bytes size = part.size(format);
        WEFT_SET(const auto block, staging.allocate(size, copy_alignment(format)));
        std::memcpy(block.data, data.data(), size.count);
        data = data.subspan(size.count);
        staged.push_back({block.buffer->handle, buffer_image_copy(format, part, block.offset)});
    }
    return staged;
}

void record_copies(VkCommandBuffer commands, const ImageState& image,
                   const std::vector<StagedTexels>& staged) {
    for (const StagedTexels& part : staged)
        image.store.vk().vkCmdCopyBufferToImage(commands, part.buffer, image.handle, VK_IMAGE_LAYOUT_GENERAL,
                                                1, &part.copy);
}

void record_transfer_barrier(const Vulkan& vk, VkCommandBuffer commands) {
    record_barrier(vk, commands, transfers.stages, VK_ACCESS_2_TRANSFER_WRITE_BIT, transfers.stages,
                   transfers.accesses);
}

/// The source chains with the batch's opening barrier, for memory that something else held before.
void record_birth(VkCommandBuffer commands, const ImageState& image) {
    record_transition(commands, image, {}, {{transfers.stages}, transfers});
}

} // namespace

void Uploader::initialise(ImageState& image, std::optional<VkClearValue> value) {
    if (format_info(image.info.format).block_width > 1 ||
        (image.info.usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0)
        value.reset();
    image.layout = VK_IMAGE_LAYOUT_GENERAL;
    const std::scoped_lock lock(mutex_);
    commands_.emplace_back([&image](VkCommandBuffer commands) { record_birth(commands, image); });
    if (value)
        add(image, [&image, clear = *value](VkCommandBuffer commands) {
            record_clear(commands, image, image.whole(), clear);
        });
}

void Uploader::zero(BufferState& buffer) {
    const std::scoped_lock lock(mutex_);
    add(buffer, [&buffer](VkCommandBuffer commands) {
        buffer.store.vk().vkCmdFillBuffer(commands, buffer.handle, 0, VK_WHOLE_SIZE, 0);
    });
}

Result<> Uploader::write(BufferState& buffer, Bytes offset, Data data) {
    while (!data.empty()) {
        const std::scoped_lock lock(mutex_);
        const Bytes size = std::min(Bytes{data.size()}, piece_size);
        WEFT_SET(BumpAllocator* const memory, staging());
        WEFT_SET(const auto block, memory->allocate(size, pointer_alignment));
        std::memcpy(block.data, data.data(), size.count);
        add(buffer,
            [&buffer, source = block.buffer->handle,
             copy = VkBufferCopy{block.offset.count, offset.count, size.count}](VkCommandBuffer commands) {
                buffer.store.vk().vkCmdCopyBuffer(commands, source, buffer.handle, 1, &copy);
            });
        offset += size;
        data = data.subspan(size.count);
    }
    return {};
}

Result<> Uploader::write(ImageState& image, std::span<const Texels> parts, Data data) {
    const std::scoped_lock lock(mutex_);
    WEFT_SET(BumpAllocator* const memory, staging());
    WEFT_SET(auto staged, stage(*memory, image.info.format, parts, data));
    add_in_general(image, [&image, copies = std::move(staged)](VkCommandBuffer commands) {
        record_copies(commands, image, copies);
    });
    return {};
}

Result<> Uploader::generate_mips(ImageState& image) {
    WEFT_SET(const VkFilter filter,
             blit_filter(store_.context(), image.name, image.info, image.info, Filter::linear));
    const std::scoped_lock lock(mutex_);
    add_in_general(image, [&image, filter](VkCommandBuffer commands) {
        const Vulkan& vk = image.store.vk();
        const auto texels = [&](std::uint32_t mip) {
            return Texels{mip, image.whole().layers, {}, mip_extent(image.info.extent, mip)};
        };
        for (std::uint32_t mip = 1; mip < image.info.mips; ++mip) {
            if (mip > 1) record_transfer_barrier(vk, commands);
            const VkImageBlit blit = image_blit(image.info.format, texels(mip - 1), texels(mip));
            vk.vkCmdBlitImage(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, image.handle,
                              VK_IMAGE_LAYOUT_GENERAL, 1, &blit, filter);
        }
    });
    return {};
}

Result<std::uint64_t> Uploader::stream(ImageState& image, std::span<const Texels> parts, Data data) {
    OneShots& shots = stream_queue(image) == Queue::transfer ? transfer_ : graphics_;
    WEFT_SET(auto shot, shots.take());
    WEFT_SET(const auto staged, stage(shot->staging, image.info.format, parts, data));
    image.layout = VK_IMAGE_LAYOUT_GENERAL;
    WEFT_TRY(shot->record([&](VkCommandBuffer commands) {
        record_birth(commands, image);
        record_copies(commands, image, staged);
    }));
    return shots.submit(shot);
}

Result<std::uint64_t> Uploader::run(FunctionRef<void(VkCommandBuffer)> record) {
    WEFT_SET(auto shot, graphics_.take());
    WEFT_TRY(shot->record([&](VkCommandBuffer commands) {
        record_full_barrier(store_.vk(), commands);
        record(commands);
        record_full_barrier(store_.vk(), commands);
    }));
    WEFT_SET(const auto turn, flush());
    return graphics_.submit(shot);
}

Result<std::unique_lock<std::mutex>> Uploader::flush() {
    std::unique_lock turn(mutex_);
    WEFT_TRY(flush_locked());
    return turn;
}

Result<std::uint64_t> Uploader::settle(BufferState& buffer) {
    const std::scoped_lock lock(mutex_);
    if (buffer.upload_batch == 0) return 0;
    WEFT_TRY(flush_locked());
    buffer.upload_batch = 0;
    return store_.context().queue(Queue::graphics).submitted();
}

void Uploader::trim() {
    graphics_.trim();
    transfer_.trim();
}

Result<> Uploader::ensure_shot() {
    if (shot_) return {};
    WEFT_SET(shot_, graphics_.take());
    return {};
}

Result<BumpAllocator*> Uploader::staging() {
    if (shot_ && shot_->staging.used() >= piece_size) WEFT_TRY(flush_locked());
    WEFT_TRY(ensure_shot());
    return &shot_->staging;
}

void Uploader::add(ResourceState& target, Command command) {
    if (std::exchange(target.upload_batch, batch_) == batch_)
        commands_.emplace_back(
            [this](VkCommandBuffer commands) { record_transfer_barrier(store_.vk(), commands); });
    commands_.push_back(std::move(command));
}

/// An adopted image may be in another layout, and goes back to it.
void Uploader::add_in_general(ImageState& image, Command command) {
    const auto change = [&](Transition layouts) {
        commands_.emplace_back([&image, layouts](VkCommandBuffer commands) {
            record_transition(commands, image, layouts, {everything, everything});
        });
    };
    if (image.layout == VK_IMAGE_LAYOUT_UNDEFINED) {
        change({});
        image.layout = VK_IMAGE_LAYOUT_GENERAL;
    }
    const VkImageLayout resting = image.layout;
    if (resting != VK_IMAGE_LAYOUT_GENERAL) change({.from = resting});
    add(image, std::move(command));
    if (resting != VK_IMAGE_LAYOUT_GENERAL) change({VK_IMAGE_LAYOUT_GENERAL, resting});
}

Result<> Uploader::flush_locked() {
    if (commands_.empty()) return {};
    WEFT_TRY(ensure_shot());
    WEFT_TRY(shot_->record([this](VkCommandBuffer commands) {
        record_full_barrier(store_.vk(), commands);
        for (const Command& command : commands_) command(commands);
        record_full_barrier(store_.vk(), commands);
    }));
    WEFT_TRY(graphics_.submit(shot_));
    commands_.clear();
    ++batch_;
    return {};
}

} // namespace weft::detail
