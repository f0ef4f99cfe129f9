#include "tape.hpp"

#include "seam.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory_resource>

namespace weft::app {

struct Tape::Contents {
    struct Call {
        VkResult (*make)(const void* call);
        const void* call;
    };
    /// Stands in for one of Weft's timelines, which only Weft may raise.
    struct StandIn {
        Timeline timeline{};
        std::uint64_t first = 0; ///< The values that the captured frame signalled.
        std::uint64_t last = 0;
    };
    struct Handshake {
        VkSemaphoreSubmitInfo* info;
        const StandIn* stand_in;
    };

    std::pmr::monotonic_buffer_resource arena;
    std::vector<Call> calls;
    std::map<VkSemaphore, StandIn> stand_ins;
    std::vector<Handshake> handshakes;
    std::uint64_t plays = 0;

    template <class T>
    T* keep(const T* items, std::size_t count) {
        if (items == nullptr) return nullptr;
        T* const kept = std::pmr::polymorphic_allocator<T>(&arena).allocate(count);
        std::uninitialized_copy_n(items, count, kept);
        return kept;
    }

    template <class F>
    void add(const F& call) {
        calls.push_back({[](const void* kept) { return (*static_cast<const F*>(kept))(); },
                         new (arena.allocate(sizeof(F), alignof(F))) F(call)});
    }

    /// Waits for earlier frames are dropped, since the GPU is idle.
    void keep_handshakes(const VkSemaphoreSubmitInfo*& infos, std::uint32_t& count, bool signals) {
        VkSemaphoreSubmitInfo* const kept = keep(infos, count);
        for (const VkSemaphoreSubmitInfo& info : std::span(infos, std::exchange(count, 0))) {
            if (signals)
                stand_ins.try_emplace(info.semaphore, Timeline(), info.value).first->second.last = info.value;
            const auto found = stand_ins.find(info.semaphore);
            if (found == stand_ins.end() || info.value < found->second.first) continue;
            handshakes.push_back({&(kept[count++] = info), &found->second});
        }
        infos = kept;
    }
};

namespace {

Tape::Contents* capturing = nullptr;
std::uint64_t created_objects = 0;

/// Copies a call's arguments in order. In Vulkan's commands an array follows its count.
class ArgumentCopier {
public:
    template <class T>
    T operator()(T value) {
        if constexpr (std::is_same_v<T, std::uint32_t>) count_ = value;
        return value;
    }
    template <class T>
    const T* operator()(const T* items) {
        T* const kept = tape_.keep(items, count_);
        if (kept != nullptr)
            for (T& item : std::span(kept, count_)) follow(item);
        return kept;
    }
    const void* operator()(const void* bytes) {
        return tape_.keep(static_cast<const std::byte*>(bytes), count_);
    }
    const float* operator()(const float* blend_constants) { return tape_.keep(blend_constants, 4); }

private:
    static void follow(const auto& /*flat*/) {}
    void follow(VkDependencyInfo& info) {
        info.pMemoryBarriers = tape_.keep(info.pMemoryBarriers, info.memoryBarrierCount);
        info.pBufferMemoryBarriers = tape_.keep(info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount);
        info.pImageMemoryBarriers = tape_.keep(info.pImageMemoryBarriers, info.imageMemoryBarrierCount);
    }
    void follow(VkRenderingInfo& info) {
        info.pColorAttachments = tape_.keep(info.pColorAttachments, info.colorAttachmentCount);
        info.pDepthAttachment = tape_.keep(info.pDepthAttachment, 1);
        info.pStencilAttachment = tape_.keep(info.pStencilAttachment, 1);
    }
    void follow(VkDebugUtilsLabelEXT& label) {
        label.pLabelName = tape_.keep(label.pLabelName, std::strlen(label.pLabelName) + 1);
    }
    void follow(VkSubmitInfo2& info) {
        info.pCommandBufferInfos = tape_.keep(info.pCommandBufferInfos, info.commandBufferInfoCount);
        tape_.keep_handshakes(info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount, false);
        tape_.keep_handshakes(info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount, true);
    }

    Tape::Contents& tape_ = *capturing;
    std::uint32_t count_ = 1;
};

struct Captured {
    template <class Function, class... Arguments>
    static auto call(Function real, Arguments... arguments) {
        if (capturing != nullptr) {
            ArgumentCopier copy;
            capturing->add([real, kept = std::tuple<Arguments...>{copy(arguments)...}] {
                if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments...>>)
                    return std::apply(real, kept), VK_SUCCESS;
                else
                    return std::apply(real, kept);
            });
        }
        return real(arguments...);
    }
};

struct Counted {
    static VkResult call(auto real, auto... arguments) {
        ++created_objects;
        return real(arguments...);
    }
};

struct TapeHooks {
    static PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction real) {
        WEFT_HOOK(Counted, vkAllocateCommandBuffers);
        WEFT_HOOK(Counted, vkAllocateDescriptorSets);
        WEFT_HOOK(Counted, vkAllocateMemory);
        WEFT_HOOK(Counted, vkCreateBuffer);
        WEFT_HOOK(Counted, vkCreateCommandPool);
        WEFT_HOOK(Counted, vkCreateComputePipelines);
        WEFT_HOOK(Counted, vkCreateFence);
        WEFT_HOOK(Counted, vkCreateGraphicsPipelines);
        WEFT_HOOK(Counted, vkCreateImage);
        WEFT_HOOK(Counted, vkCreateImageView);
        WEFT_HOOK(Counted, vkCreateQueryPool);
        WEFT_HOOK(Counted, vkCreateSampler);
        WEFT_HOOK(Counted, vkCreateSemaphore);
        WEFT_HOOK(Counted, vkCreateShaderModule);
        WEFT_HOOK(Captured, vkBeginCommandBuffer);
        WEFT_HOOK(Captured, vkEndCommandBuffer);
        WEFT_HOOK(Captured, vkQueueSubmit2);
        WEFT_HOOK(Captured, vkCmdBeginDebugUtilsLabelEXT);
        WEFT_HOOK(Captured, vkCmdEndDebugUtilsLabelEXT);
        WEFT_HOOK(Captured, vkCmdPipelineBarrier2);
        WEFT_HOOK(Captured, vkCmdBeginRendering);
        WEFT_HOOK(Captured, vkCmdEndRendering);
        WEFT_HOOK(Captured, vkCmdBindPipeline);
        WEFT_HOOK(Captured, vkCmdBindDescriptorSets);
        WEFT_HOOK(Captured, vkCmdPushConstants);
        WEFT_HOOK(Captured, vkCmdDispatch);
        WEFT_HOOK(Captured, vkCmdDraw);
        WEFT_HOOK(Captured, vkCmdCopyBuffer);
        WEFT_HOOK(Captured, vkCmdFillBuffer);
        WEFT_HOOK(Captured, vkCmdClearColorImage);
        WEFT_HOOK(Captured, vkCmdClearDepthStencilImage);
        WEFT_HOOK(Captured, vkCmdSetViewport);
        WEFT_HOOK(Captured, vkCmdSetScissor);
        WEFT_HOOK(Captured, vkCmdSetPrimitiveTopology);
        WEFT_HOOK(Captured, vkCmdSetPrimitiveRestartEnable);
        WEFT_HOOK(Captured, vkCmdSetCullMode);
        WEFT_HOOK(Captured, vkCmdSetFrontFace);
        WEFT_HOOK(Captured, vkCmdSetLineWidth);
        WEFT_HOOK(Captured, vkCmdSetDepthBiasEnable);
        WEFT_HOOK(Captured, vkCmdSetDepthTestEnable);
        WEFT_HOOK(Captured, vkCmdSetDepthWriteEnable);
        WEFT_HOOK(Captured, vkCmdSetDepthCompareOp);
        WEFT_HOOK(Captured, vkCmdSetBlendConstants);
        WEFT_HOOK(Captured, vkCmdSetStencilTestEnable);
        WEFT_HOOK(Captured, vkCmdSetColorBlendEnableEXT);
        WEFT_HOOK(Captured, vkCmdSetColorBlendEquationEXT);
        WEFT_HOOK(Captured, vkCmdSetColorWriteMaskEXT);
        WEFT_HOOK(Captured, vkCmdSetPolygonModeEXT);
        WEFT_HOOK(Captured, vkCmdSetSampleMaskEXT);
        WEFT_HOOK(Captured, vkCmdSetAlphaToCoverageEnableEXT);
        WEFT_HOOK(Captured, vkCmdSetDepthClampEnableEXT);
        return real;
    }
};

} // namespace

const PFN_vkGetInstanceProcAddr Tape::loader = Seam<TapeHooks>::loader;
const PFN_vkGetDeviceProcAddr Tape::device_function = Seam<TapeHooks>::device_function;

std::uint64_t Tape::objects_created() {
    return created_objects;
}

Result<Tape> Tape::capture(const Device& device, FunctionRef<Result<>()> submit_frame) {
    auto contents = std::make_shared<Contents>();
    capturing = contents.get();
    Result<> submitted = submit_frame();
    capturing = nullptr;
    WEFT_TRY(std::move(submitted));
    for (auto& [semaphore, stand_in] : contents->stand_ins) {
        WEFT_SET(stand_in.timeline, device.create_timeline("by hand"));
    }
    for (const auto [info, stand_in] : contents->handshakes)
        info->semaphore = stand_in->timeline.at(0).semaphore();
    return Tape(std::move(contents));
}

Result<> Tape::play() {
    ++contents_->plays;
    for (const auto [info, stand_in] : contents_->handshakes) info->value += stand_in->last;
    for (const auto [make, call] : contents_->calls)
        if (make(call) != VK_SUCCESS)
            return std::unexpected(
                Error{ErrorCode::vulkan_failure, "a captured call failed when made again"});
    return {};
}

Result<> Tape::wait() const {
    for (const auto& [semaphore, stand_in] : contents_->stand_ins)
        WEFT_TRY(stand_in.timeline.at(stand_in.last * (contents_->plays + 1)).wait());
    return {};
}

} // namespace weft::app
