// The CPU time of one frame of ImGui's demo windows, from finished draw lists to a submitted frame: with
// Weft's back end, and with ImGui's own for Vulkan. With `changing`, one draw's count differs in every frame.
#include <weft/gpu.hpp>
#include <weft/imgui.hpp>

#include <benchmark/benchmark.h>
#include <imgui_impl_vulkan.h>

namespace weft {
namespace {

constexpr Extent screen{1280, 720};
constexpr VkFormat screen_format = VK_FORMAT_R8G8B8A8_UNORM;

using DrawFrame = FunctionRef<Result<>(ImDrawData&)>;

ImDrawData& lay_out_demo() {
    ImGui::GetIO().DisplaySize = {screen.width, screen.height};
    ImGui::NewFrame();
    ImGui::ShowDemoWindow();
    ImGui::ShowAboutWindow();
    ImGui::SetNextWindowSize({600, 700});
    ImGui::Begin("Style");
    ImGui::ShowStyleEditor();
    ImGui::End();
    ImGui::Render();
    return *ImGui::GetDrawData();
}

Result<> measure(benchmark::State& state, DrawFrame draw_frame) {
    for (int warm_up = 0; warm_up < 8; ++warm_up) WEFT_TRY(draw_frame(lay_out_demo()));
    ImDrawData& data = *ImGui::GetDrawData();
    int draws = 0;
    for (const ImDrawList* list : data.CmdLists) draws += list->CmdBuffer.Size;
    state.counters["vertices"] = data.TotalVtxCount;
    state.counters["draws"] = draws;

    unsigned& count = data.CmdLists[0]->CmdBuffer[0].ElemCount;
    const unsigned counts_sum = 2 * count - (state.range() != 0 ? 6 : 0);
    for ([[maybe_unused]] const auto iteration : state) {
        count = counts_sum - count;
        WEFT_TRY(draw_frame(data));
    }
    return {};
}

Result<> with_weft(benchmark::State& state, Gpu& gpu, const Image& target) {
    WEFT_SET(ImGuiRenderer renderer, ImGuiRenderer::create(gpu));
    return measure(state, [&](ImDrawData& data) -> Result<> {
        Frame frame = gpu.begin_frame();
        renderer.draw(frame, clear(frame.import(target)), data);
        WEFT_SET(const Fence done, gpu.submit(std::move(frame)));
        return done.wait();
    });
}

/// The least Vulkan that ImGui's own back end needs around it.
class PlainVulkan {
public:
    PlainVulkan(const ExternalDevice& vk, VkImage target) : device_(vk.device), queue_(vk.queues[0].queue) {
        const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = vk.queues[0].family};
        vkCreateCommandPool(device_, &pool, nullptr, &pool_);
        const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = pool_,
                                                 .commandBufferCount = 1};
        vkAllocateCommandBuffers(device_, &buffer, &commands_);
        const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        vkCreateFence(device_, &fence, nullptr, &fence_);
        const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = target,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                         .format = screen_format,
                                         .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        vkCreateImageView(device_, &view, nullptr, &view_);
    }
    PlainVulkan(const PlainVulkan&) = delete;
    ~PlainVulkan() {
        vkDestroyImageView(device_, view_, nullptr);
        vkDestroyFence(device_, fence_, nullptr);
        vkDestroyCommandPool(device_, pool_, nullptr);
    }

    [[nodiscard]] Result<> draw(ImDrawData& data) const {
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                             .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = view_,
                                              .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
        const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                        .renderArea = {{}, {screen.width, screen.height}},
                                        .layerCount = 1,
                                        .colorAttachmentCount = 1,
                                        .pColorAttachments = &color};
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
        vkResetCommandPool(device_, pool_, 0);
        vkBeginCommandBuffer(commands_, &begin);
        vkCmdBeginRendering(commands_, &rendering);
        ImGui_ImplVulkan_RenderDrawData(&data, commands_);
        vkCmdEndRendering(commands_);
        vkEndCommandBuffer(commands_);
        if (vkQueueSubmit(queue_, 1, &submit, fence_) != VK_SUCCESS)
            return std::unexpected(Error{ErrorCode::vulkan_failure, "cannot submit"});
        vkWaitForFences(device_, 1, &fence_, VK_TRUE, forever.count);
        vkResetFences(device_, 1, &fence_);
        return {};
    }

private:
    VkDevice device_;
    VkQueue queue_;
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkFence fence_{};
    VkImageView view_{};
};

Result<> with_own_back_end(benchmark::State& state, Gpu& gpu, const Image& target) {
    WEFT_TRY(gpu.wait_idle());
    const ExternalDevice& vk = gpu.vulkan();
    ImGui_ImplVulkan_InitInfo info{
        .ApiVersion = VK_API_VERSION_1_3,
        .Instance = vk.instance,
        .PhysicalDevice = vk.physical_device,
        .Device = vk.device,
        .QueueFamily = vk.queues[0].family,
        .Queue = vk.queues[0].queue,
        .DescriptorPoolSize = IMGUI_IMPL_VULKAN_MINIMUM_SAMPLED_IMAGE_POOL_SIZE,
        .MinImageCount = 2,
        .ImageCount = 2,
        .PipelineInfoMain =
            {.PipelineRenderingCreateInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = 1,
                                             .pColorAttachmentFormats = &screen_format}},
        .UseDynamicRendering = true};
    ImGui_ImplVulkan_Init(&info);
    const PlainVulkan vulkan(vk, target.vk());
    Result<> measured = measure(state, [&](ImDrawData& data) { return vulkan.draw(data); });
    ImGui_ImplVulkan_Shutdown();
    return measured;
}

void demo_windows(benchmark::State& state, Result<> (*back_end)(benchmark::State&, Gpu&, const Image&)) {
    const auto run = [&]() -> Result<> {
        WEFT_SET(Gpu gpu, Gpu::create());
        WEFT_SET(const Image target, gpu.create_image("target", {Format{screen_format}, screen}));
        return back_end(state, gpu, target);
    };
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (const Result<> ran = run(); !ran) state.SkipWithError(ran.error().message);
    ImGui::DestroyContext();
}

// The CPU column is this thread's time, so it leaves out waiting for the device.
void configure(benchmark::Benchmark* variants) {
    variants->ArgName("changing")->Arg(0)->Arg(1)->Iterations(100)->Unit(benchmark::kMicrosecond);
}
BENCHMARK_CAPTURE(demo_windows, weft, with_weft)->Apply(configure);
BENCHMARK_CAPTURE(demo_windows, imgui_impl_vulkan, with_own_back_end)->Apply(configure);

} // namespace
} // namespace weft

BENCHMARK_MAIN();
