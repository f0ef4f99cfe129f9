// What two of Weft's choices cost the GPU: sharing a heap where the driver prefers memory of an image's
// own, and leaving images in GENERAL.
#include "live/seam.hpp"
#include "shaders.hpp"
#include "shaders/roots.h"
#include "wide.hpp"

#include <algorithm>
#include <map>

namespace weft::wide {
namespace {

constexpr std::size_t relay_passes = 8;

/// Moves each target to the optimal layouts and back, as a renderer with image layouts would. It suits
/// only frames that overwrite every target, and sample nothing else.
struct OptimalLayouts {
    static PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction real) {
        WEFT_HOOK(OptimalLayouts, vkCreateImageView);
        WEFT_HOOK(OptimalLayouts, vkUpdateDescriptorSets);
        WEFT_HOOK(OptimalLayouts, vkCmdBeginRendering);
        WEFT_HOOK(OptimalLayouts, vkCmdEndRendering);
        return real;
    }

    static VkResult call(PFN_vkCreateImageView real, VkDevice device, const VkImageViewCreateInfo* info,
                         const VkAllocationCallbacks* callbacks, VkImageView* view) {
        const VkResult result = real(device, info, callbacks, view);
        views[*view] = *info;
        return result;
    }
    static void call(PFN_vkUpdateDescriptorSets real, VkDevice device, std::uint32_t,
                     const VkWriteDescriptorSet* wanted, std::uint32_t, const VkCopyDescriptorSet*) {
        VkWriteDescriptorSet write = *wanted;
        VkDescriptorImageInfo image = *write.pImageInfo;
        if (write.descriptorType == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE &&
            write.dstArrayElement >= detail::placeholder_count)
            image.imageLayout = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL;
        write.pImageInfo = &image;
        real(device, 1, &write, 0, nullptr);
    }
    static void call(PFN_vkCmdBeginRendering real, VkCommandBuffer commands, const VkRenderingInfo* wanted) {
        targets = {*wanted->pColorAttachments, *wanted->pDepthAttachment};
        move_targets(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
        VkRenderingInfo info = *wanted;
        info.pColorAttachments = targets.data();
        info.pDepthAttachment = &targets[1];
        real(commands, &info);
    }
    static void call(PFN_vkCmdEndRendering real, VkCommandBuffer commands) {
        real(commands);
        move_targets(commands, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL);
    }

    static void move_targets(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) {
        constexpr VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT;
        std::array<VkImageMemoryBarrier2, 2> barriers{};
        for (std::size_t index = 0; index < targets.size(); ++index) {
            const VkImageViewCreateInfo& view = views[targets[index].imageView];
            barriers[index] = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                               nullptr,
                               stages,
                               VK_ACCESS_2_MEMORY_WRITE_BIT,
                               stages,
                               VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                               from,
                               to,
                               0,
                               0,
                               view.image,
                               view.subresourceRange};
            targets[index].imageLayout = to;
        }
        const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 2,
                                    .pImageMemoryBarriers = barriers.data()};
        vkCmdPipelineBarrier2(commands, &info);
    }

    static inline std::map<VkImageView, VkImageViewCreateInfo> views;
    static inline std::array<VkRenderingAttachmentInfo, 2> targets;
};

/// Until it is done, of a frame in which each pass samples the colour and the depth of the one before.
double relay_time(const Session& session, Gpu gpu, Extent size, bool dedicated) {
    const auto relay = need(gpu.fullscreen<RelayRoot>(shaders::relay_frag));
    const ImageInfo color{.format = Format::rgba16f,
                          .extent = size,
                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    const ImageInfo depth{.format = Format::d32f,
                          .extent = size,
                          .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    // Long-lived images get memory of their own wherever the driver prefers that.
    std::vector<Image> own;
    while (dedicated && own.size() < 2 * relay_passes)
        own.push_back(need(gpu.create_image("own", own.size() % 2 == 0 ? color : depth)));

    const auto frame = [&] {
        Frame f = gpu.begin_frame();
        ImageRef last;
        ImageRef last_depth;
        for (std::size_t pass = 0; pass < relay_passes; ++pass) {
            const ImageRef to = dedicated ? f.import(own[2 * pass]) : f.image("color", color);
            const ImageRef to_depth = dedicated ? f.import(own[2 * pass + 1]) : f.image("depth", depth);
            f.raster("relay", {.color = {clear(to)}, .depth = clear(to_depth)})
                .draw(relay, {last, last_depth.with(Sampler::nearest_clamp)});
            last = to;
            last_depth = to_depth;
        }
        f.callback("result", [](Recorder&) {}).reads(last).reads(last_depth).keep();
        need(need(gpu.submit(std::move(f))).wait());
    };
    return session.median([&] { return timed(frame); });
}

} // namespace

void measure_choices(const Session& session) {
    for (const Extent size : {Extent{320, 180}, session.quick() ? Extent{400, 200} : Extent{3840, 2160}}) {
        const double weft = relay_time(session, session.fresh_gpu(), size, false);
        const auto compare = [&](const char* choice, const char* other, double beside) {
            print({std::to_string(size.width) + "x" + std::to_string(size.height) + ", " + choice, weft,
                   beside, other, weft / beside, "x time", at_most(1.02)});
        };
        compare("a shared heap", "dedicated", relay_time(session, session.fresh_gpu(), size, true));
        compare("GENERAL", "optimal",
                relay_time(session,
                           session.fresh_gpu({.device = {.loader = app::Seam<OptimalLayouts>::loader}}), size,
                           false));
    }
}

} // namespace weft::wide
