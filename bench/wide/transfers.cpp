// Uploads and readbacks, from the caller's memory to the GPU's or back, until the data has arrived.
#include "plain.hpp"

#include <cstring>

namespace weft::wide {
namespace {

constexpr Extent texture_size{32, 32};

void compare_speed(const Session& session, const std::string& name, FunctionRef<double()> weft,
                   FunctionRef<double()> plain) {
    const double time = session.median(weft, 2);
    const double beside = session.median(plain, 2);
    print({name, time, beside, "plain", beside / time, "x speed", at_least(0.9)});
}

/// The plain side has its staging buffers ready, mapped and as large as the data.
void measure_buffer(const Session& session, Bytes size) {
    Gpu gpu = session.fresh_gpu();
    Plain plain(gpu);
    std::vector data(size.count, std::byte{1});
    const auto buffer = need(gpu.create_buffer<std::byte>("data", size.count));
    const VkBufferCopy all{.size = size.count};

    const Plain::Staging outward = plain.staging(size, false);
    const auto upload = [&] {
        need(gpu.upload(buffer, data));
        need(gpu.wait_idle());
    };
    const auto plain_upload = [&] {
        std::memcpy(outward.bytes, data.data(), data.size());
        plain.run([&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, outward.buffer, buffer.vk(), 1, &all);
        });
    };
    compare_speed(
        session, "upload " + to_string(size), [&] { return timed(upload); },
        [&] { return timed(plain_upload); });

    const Plain::Staging inward = plain.staging(size, true);
    const auto read = [&] {
        Frame frame = gpu.begin_frame();
        const Readback readback = frame.read_back(frame.import(buffer));
        need(gpu.submit(std::move(frame)));
        std::memcpy(data.data(), need(readback.view()).data(), data.size());
    };
    const auto plain_read = [&] {
        plain.run([&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, buffer.vk(), inward.buffer, 1, &all);
            Plain::barrier(commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_HOST_BIT);
        });
        std::memcpy(data.data(), inward.bytes, data.size());
    };
    compare_speed(
        session, "read back " + to_string(size), [&] { return timed(read); },
        [&] { return timed(plain_read); });
}

/// The plain side makes images and views in one allocation, and writes no descriptors.
void measure_textures(const Session& session, std::size_t count) {
    Gpu gpu = session.fresh_gpu();
    const std::vector texels(packed_size(Format::rgba8, texture_size).count, std::byte{1});
    std::vector<Texture> textures;
    const auto create = [&] {
        while (textures.size() < count)
            textures.push_back(need(gpu.create_texture("small", {Format::rgba8, texture_size}, texels)));
        need(gpu.wait_idle());
    };

    Plain lender(gpu);
    const Plain::Staging staging = lender.staging(Bytes{texels.size()} * count, false);
    Plain plain(gpu);
    const auto plain_create = [&] {
        const std::vector<VkImage> images = plain.images(
            count, Format::rgba8, texture_size, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
        plain.run([&](VkCommandBuffer commands) {
            Plain::initialise(commands, images);
            VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {texture_size.width, texture_size.height, 1}};
            for (VkImage image : images) {
                plain.view(image, Format::rgba8);
                std::memcpy(staging.bytes + copy.bufferOffset, texels.data(), texels.size());
                vkCmdCopyBufferToImage(commands, staging.buffer, image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
                copy.bufferOffset += texels.size();
            }
        });
    };

    const auto weft_sample = [&] {
        textures.clear();
        need(gpu.wait_idle());
        return timed(create);
    };
    const auto plain_sample = [&] {
        plain.release();
        return timed(plain_create);
    };
    compare_speed(session, std::to_string(count) + " textures of 32x32", weft_sample, plain_sample);
}

} // namespace

void measure_transfers(const Session& session) {
    for (const Bytes size : {4_KiB, 1_MiB, 64_MiB, 1_GiB})
        if (!session.quick() || size <= 1_MiB) measure_buffer(session, size);
    for (const std::size_t count : {100, session.quick() ? 500 : 10'000}) measure_textures(session, count);
}

} // namespace weft::wide
