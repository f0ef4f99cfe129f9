#include "omissions.hpp"

#include "seam.hpp"

#include <span>

namespace weft::app {
namespace {

thread_local Omission omitted = Omission::nothing;

struct Omitter {
    /// Changes of layout stay, since a driver may fault without them, but they order nothing.
    static void call(PFN_vkCmdPipelineBarrier2 real, VkCommandBuffer commands, const VkDependencyInfo* info) {
        if (omitted != Omission::barriers) return real(commands, info);
        for (VkImageMemoryBarrier2 image :
             std::span(info->pImageMemoryBarriers, info->imageMemoryBarrierCount)) {
            image.srcStageMask = image.srcAccessMask = image.dstStageMask = image.dstAccessMask = 0;
            const VkDependencyInfo bare{
                .sType = info->sType, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &image};
            real(commands, &bare);
        }
    }

    /// The waits move behind the commands, so that a signal still means that it is safe to free things.
    static VkResult call(PFN_vkQueueSubmit2 real, VkQueue queue, std::uint32_t count,
                         const VkSubmitInfo2* infos, VkFence fence) {
        if (omitted != Omission::waits) return real(queue, count, infos, fence);
        std::vector<VkSubmitInfo2> split;
        for (const VkSubmitInfo2& info : std::span(infos, count)) {
            VkSubmitInfo2& commands = split.emplace_back(info);
            commands.waitSemaphoreInfoCount = commands.signalSemaphoreInfoCount = 0;
            split.emplace_back(info).commandBufferInfoCount = 0;
        }
        return real(queue, 2 * count, split.data(), fence);
    }

    static void call(PFN_vkCmdBeginRendering real, VkCommandBuffer commands, const VkRenderingInfo* info) {
        if (omitted != Omission::loads) return real(commands, info);
        std::vector colors(info->pColorAttachments, info->pColorAttachments + info->colorAttachmentCount);
        for (VkRenderingAttachmentInfo& color : colors)
            if (color.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD) color.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        VkRenderingInfo changed = *info;
        changed.pColorAttachments = colors.data();
        real(commands, &changed);
    }

    static PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction real) {
        WEFT_HOOK(Omitter, vkCmdPipelineBarrier2);
        WEFT_HOOK(Omitter, vkQueueSubmit2);
        WEFT_HOOK(Omitter, vkCmdBeginRendering);
        return real;
    }
};

} // namespace

const PFN_vkGetInstanceProcAddr omitting_loader = Seam<Omitter>::loader;

void omit(Omission what) {
    omitted = what;
}

} // namespace weft::app
