// Swapchains on a headless surface, with and without present fences.
#include "support/driver.hpp"
#include "support/gpu_test.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <set>

namespace weft::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr Extent small{16, 12};

VkResult make_headless(VkInstance instance, VkSurfaceKHR* surface) {
    const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    const auto create = reinterpret_cast<PFN_vkCreateHeadlessSurfaceEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateHeadlessSurfaceEXT"));
    return create ? create(instance, &info, nullptr, surface) : VK_ERROR_EXTENSION_NOT_PRESENT;
}

/// What the window system is to answer, and what it has seen.
struct WindowSystem {
    struct Present {
        std::uint32_t image;
        VkSemaphore semaphore;
    };

    std::deque<VkResult> acquire_results{};
    std::deque<VkResult> present_results{};
    std::deque<std::uint32_t> next_images{};
    std::vector<VkSurfaceFormatKHR> formats{};
    std::optional<VkExtent2D> current_extent{};
    std::vector<Present> presents{};
    int surfaces_made = 0;
};

/// Vulkan's functions carry no user data.
WindowSystem& windows() {
    static WindowSystem system;
    return system;
}

VkResult next_of(std::deque<VkResult>& results) {
    if (results.empty()) return VK_SUCCESS;
    const VkResult result = results.front();
    results.pop_front();
    return result;
}

/// Takes images from the driver until it gives the wanted one, then gives the others back.
VkResult acquire_wanted(VkDevice device, VkSwapchainKHR chain, VkSemaphore semaphore, std::uint32_t wanted) {
    const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    vkCreateFence(device, &info, nullptr, &fence);
    const auto release = [&](std::span<const std::uint32_t> images) {
        const VkReleaseSwapchainImagesInfoEXT back{VK_STRUCTURE_TYPE_RELEASE_SWAPCHAIN_IMAGES_INFO_EXT,
                                                   nullptr, chain, static_cast<std::uint32_t>(images.size()),
                                                   images.data()};
        if (!images.empty())
            reinterpret_cast<PFN_vkReleaseSwapchainImagesEXT>(
                vkGetDeviceProcAddr(device, "vkReleaseSwapchainImagesEXT"))(device, &back);
    };
    std::uint32_t count = 0;
    vkGetSwapchainImagesKHR(device, chain, &count, nullptr);
    std::vector<std::uint32_t> others(count);
    for (std::uint32_t& index : others) {
        vkAcquireNextImageKHR(device, chain, 1'000'000'000, VK_NULL_HANDLE, fence, &index);
        vkWaitForFences(device, 1, &fence, VK_TRUE, ~0ULL);
        vkResetFences(device, 1, &fence);
    }
    vkDestroyFence(device, fence, nullptr);
    std::erase(others, wanted);
    release({&wanted, 1});
    const VkResult result =
        vkAcquireNextImageKHR(device, chain, 1'000'000'000, semaphore, VK_NULL_HANDLE, &wanted);
    release(others);
    return result;
}

void stand_in_for_window_system() {
    windows() = {};
    WEFT_REPLACE(vkAcquireNextImageKHR, [](VkDevice device, VkSwapchainKHR chain, std::uint64_t timeout,
                                           VkSemaphore semaphore, VkFence fence, std::uint32_t* index) {
        if (!windows().next_images.empty()) {
            *index = windows().next_images.front();
            windows().next_images.pop_front();
            return acquire_wanted(device, chain, semaphore, *index);
        }
        const VkResult answer = next_of(windows().acquire_results);
        if (answer != VK_SUCCESS && answer != VK_SUBOPTIMAL_KHR) return answer;
        EXPECT_EQ(WEFT_REAL(vkAcquireNextImageKHR)(device, chain, timeout, semaphore, fence, index),
                  VK_SUCCESS);
        return answer;
    });
    WEFT_REPLACE(vkQueuePresentKHR, [](VkQueue queue, const VkPresentInfoKHR* info) {
        const VkResult answer = next_of(windows().present_results);
        if (answer == VK_ERROR_OUT_OF_HOST_MEMORY) return answer;
        windows().presents.push_back({*info->pImageIndices, *info->pWaitSemaphores});
        EXPECT_EQ(WEFT_REAL(vkQueuePresentKHR)(queue, info), VK_SUCCESS);
        return answer;
    });
    WEFT_REPLACE(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, [](VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                                               VkSurfaceCapabilitiesKHR* can) {
        const VkResult result = WEFT_REAL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(adapter, surface, can);
        can->currentExtent = windows().current_extent.value_or(can->currentExtent);
        return result;
    });
    WEFT_REPLACE(vkGetPhysicalDeviceSurfaceFormatsKHR, [](VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                                          std::uint32_t* count, VkSurfaceFormatKHR* formats) {
        if (windows().formats.empty())
            return WEFT_REAL(vkGetPhysicalDeviceSurfaceFormatsKHR)(adapter, surface, count, formats);
        *count = static_cast<std::uint32_t>(windows().formats.size());
        if (formats != nullptr) std::ranges::copy(windows().formats, formats);
        return VK_SUCCESS;
    });
}

/// The first base, so that the driver outlives the device.
struct WithDriver {
    Driver driver;
};

class Presenting : WithDriver, public GpuTest {
protected:
    Presenting() {
        stand_in_for_window_system();
        options.device.loader = Driver::loader();
        options.device.async_queues = false;
        options.device.adapter = "llvmpipe";
    }

    Swapchain open_window(const SwapchainOptions& wishes = {}) {
        const auto make = [](VkInstance instance, VkSurfaceKHR* surface) {
            ++windows().surfaces_made;
            return make_headless(instance, surface);
        };
        return must(Swapchain::create(gpu(), make, wishes));
    }

    /// Returns the extent that was drawn, if any.
    Result<std::optional<Extent>> try_show(Swapchain& swapchain, Extent window = small) {
        Frame frame = gpu().begin_frame();
        std::optional<Extent> drawn;
        if (const ImageRef screen = swapchain.acquire(frame, window)) {
            frame.raster("paint", {.color = {clear(screen, {1, 0, 0, 1})}});
            drawn = screen.extent();
        }
        WEFT_TRY(gpu().submit(std::move(frame)));
        return drawn;
    }
    std::optional<Extent> show(Swapchain& swapchain, Extent window = small) {
        return must(try_show(swapchain, window));
    }

    static std::uint64_t chains_made() { return Driver::calls("vkCreateSwapchain"); }
    static std::uint64_t chains_alive() { return chains_made() - Driver::calls("vkDestroySwapchain"); }
};

/// The parameter says whether the device has present fences.
class Swapchains : public Presenting, public testing::WithParamInterface<bool> {
protected:
    Swapchains() {
        host.adjust_features = [](Features& features) {
            EXPECT_TRUE(features.swapchain_maintenance.swapchainMaintenance1);
            if (!GetParam()) features.remove_extension("VK_EXT_swapchain_maintenance1");
        };
    }
};
INSTANTIATE_TEST_SUITE_P(Fences, Swapchains, testing::Bool());

TEST_P(Swapchains, FramesAreReplayedAsTheImagesRotate) {
    Swapchain swapchain = open_window();
    for (int frame = 0; frame < 30; ++frame) show(swapchain);
    EXPECT_EQ(windows().presents.size(), 30U);
    Driver::reset_counts();
    for (int frame = 0; frame < 10; ++frame) {
        show(swapchain);
        EXPECT_EQ(gpu().last_frame().recorded_passes, 0U);
    }
    EXPECT_EQ(Driver::calls("vkGetPhysicalDeviceSurface") + chains_made(), 0U);
}

TEST_P(Swapchains, ResizingLevelsOffAndStallsOnlyWithoutFences) {
    options.keep_unused_frames = 4;
    Swapchain swapchain = open_window();
    std::int64_t objects_early = 0;
    for (std::uint32_t step = 0; step < 200; ++step) {
        const Extent window{8 + step % 37, 8 + step % 23};
        ASSERT_EQ(show(swapchain, window), window);
        ASSERT_LE(chains_alive(), 5U);
        if (step == 50) objects_early = Driver::live_objects();
    }
    EXPECT_EQ(Driver::calls("vkQueueWaitIdle"), GetParam() ? 0U : 199U);
    must(gpu().wait_idle());
    show(swapchain, {8 + 199 % 37, 8 + 199 % 23});
    EXPECT_EQ(chains_alive(), 1U);
    EXPECT_LE(Driver::live_objects(), objects_early + 4);
}

TEST_P(Swapchains, AMinimisedWindowGivesNoImage) {
    Swapchain swapchain = open_window();
    EXPECT_FALSE(show(swapchain, {0, 0}));
    EXPECT_EQ(chains_made(), 0U);
    EXPECT_TRUE(show(swapchain));
    EXPECT_FALSE(show(swapchain, {16, 0}));

    // Here only the surface knows.
    windows().current_extent = {0, 0};
    windows().acquire_results = {VK_ERROR_OUT_OF_DATE_KHR};
    EXPECT_FALSE(show(swapchain));
    EXPECT_FALSE(show(swapchain));
    windows().current_extent = {20, 10};
    EXPECT_EQ(show(swapchain), (Extent{20, 10}));
    EXPECT_EQ(windows().presents.size(), 2U);
}

TEST_P(Swapchains, EveryComplaintOfTheSurfaceIsSurvived) {
    Swapchain swapchain = open_window();
    std::uint32_t size = 8;
    for (const VkResult complaint : {VK_SUBOPTIMAL_KHR, VK_ERROR_OUT_OF_DATE_KHR, VK_ERROR_SURFACE_LOST_KHR})
        for (std::deque<VkResult>* results : {&windows().acquire_results, &windows().present_results}) {
            const Extent window{++size, 8};
            show(swapchain, window);
            windows().presents.clear();
            Driver::reset_counts();
            *results = {complaint};
            for (int frame = 0; frame < 3; ++frame) show(swapchain, window);
            EXPECT_EQ(windows().presents.size(), 3U) << complaint;
            EXPECT_EQ(chains_made(), 1U) << complaint;
        }
    EXPECT_EQ(windows().surfaces_made, 3);
}

TEST_P(Swapchains, ASurfaceThatAlwaysComplainsCostsLittle) {
    Swapchain swapchain = open_window();
    windows().present_results.assign(10, VK_SUBOPTIMAL_KHR);
    for (int frame = 0; frame < 10; ++frame) EXPECT_TRUE(show(swapchain));
    EXPECT_EQ(chains_made(), 2U);

    windows().acquire_results.assign(3, VK_ERROR_OUT_OF_DATE_KHR);
    EXPECT_FALSE(show(swapchain));
    windows().acquire_results = {VK_TIMEOUT};
    EXPECT_FALSE(show(swapchain));
    EXPECT_TRUE(show(swapchain));
}

TEST_P(Swapchains, TheImageOfADroppedOrFailedFrameGoesToTheNext) {
    Swapchain swapchain = open_window();
    {
        Frame dropped = gpu().begin_frame();
        EXPECT_TRUE(swapchain.acquire(dropped, small));
    }
    Frame unwritten = gpu().begin_frame();
    EXPECT_TRUE(swapchain.acquire(unwritten, small));
    EXPECT_TRUE(fails(gpu().submit(std::move(unwritten)), ErrorCode::unwritten_read, {"'screen'"}));
    EXPECT_TRUE(windows().presents.empty());

    Frame frame = gpu().begin_frame();
    frame.clear(swapchain.acquire(frame, small));
    frame.clear(swapchain.acquire(frame, small));
    run(std::move(frame));
    EXPECT_EQ(Driver::calls("vkAcquireNextImage"), 1U);
    EXPECT_EQ(windows().presents.size(), 1U);

    // An image that is still held does not stand in the way of a resize, or of the end.
    for (const Extent window : {small, Extent{9, 9}}) {
        Frame dropped = gpu().begin_frame();
        EXPECT_EQ(swapchain.acquire(dropped, window).extent(), window);
    }
}

TEST_P(Swapchains, EveryCallMayFail) {
    const Timeline timeline = must(gpu().create_timeline("midway"));
    std::uint64_t signalled = 0;
    // The signal splits the frame, so that it can fail between acquiring and releasing.
    const auto resize_and_show = [&](Swapchain& swapchain, Extent window) {
        Frame frame = gpu().begin_frame();
        const ImageRef screen = swapchain.acquire(frame, window);
        frame.clear(screen).signal(timeline.at(++signalled));
        frame.raster("over", {.color = {screen}});
        return gpu().submit(std::move(frame));
    };
    Swapchain swapchain = open_window();
    bool has_failed = true;
    for (std::uint32_t victim = 0; has_failed; ++victim) {
        const Extent window{8 + victim, 8};
        std::uint32_t calls = 0;
        Driver::intercept([&](std::string_view name) {
            const bool is_wait =
                name.contains("Wait") || name.contains("Status") || name.contains("CounterValue");
            return !is_wait && calls++ == victim ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS;
        });
        std::ignore = resize_and_show(swapchain, window);
        Driver::intercept(nullptr);
        has_failed = calls > victim;

        const std::size_t presented = windows().presents.size();
        must(resize_and_show(swapchain, window));
        ASSERT_EQ(windows().presents.size(), presented + 1) << victim;
    }
}

TEST_P(Swapchains, SeveralWindowsShareAFrameAndMayGoWhileItIsOpen) {
    Swapchain left = open_window({.name = "left"});
    for (int round = 0; round < 4; ++round) {
        Frame frame = gpu().begin_frame();
        const ImageRef first = left.acquire(frame, small);
        const ImageRef second = open_window({.name = "right"}).acquire(frame, {8, 6});
        frame.clear(first, {{0, 0, 1, 1}});
        frame.blit(first, second);
        EXPECT_THAT(result_of<std::uint32_t>(frame, second), Each(0xFF0000FF));
    }
    EXPECT_EQ(windows().presents.size(), 8U);
    EXPECT_EQ(chains_alive(), 1U);
}

TEST_F(Presenting, APresentSemaphoreBelongsToItsImage) {
    Swapchain swapchain = open_window();
    windows().next_images = {0, 1, 0, 0};
    for (int frame = 0; frame < 4; ++frame) show(swapchain);

    std::vector<std::uint32_t> order;
    std::map<VkSemaphore, std::set<std::uint32_t>> images_of;
    for (auto [image, semaphore] : windows().presents) {
        order.push_back(image);
        images_of[semaphore].insert(image);
    }
    EXPECT_THAT(order, ElementsAre(0, 1, 0, 0));
    EXPECT_THAT(images_of,
                testing::AllOf(testing::SizeIs(2), Each(testing::Pair(testing::_, testing::SizeIs(1)))));
}

TEST_F(Presenting, AnOldChainLivesUntilItsFramesAreDone) {
    Swapchain swapchain = open_window();
    show(swapchain);
    Driver::intercept(
        [](std::string_view name) { return name == "vkGetFenceStatus" ? VK_NOT_READY : VK_SUCCESS; });
    show(swapchain, {9, 9});
    must(gpu().wait_idle());
    show(swapchain, {9, 9});
    EXPECT_EQ(chains_alive(), 2U);
    EXPECT_EQ(Driver::calls("vkWaitForFences"), 0U);
    Driver::intercept(nullptr);
    show(swapchain, {9, 9});
    EXPECT_EQ(chains_alive(), 1U);
}

TEST_F(Presenting, OnlyADifferentOutcomeReplacesTheImages) {
    Swapchain swapchain = open_window({.images = 0});
    show(swapchain);
    const SwapchainOptions granted = swapchain.chosen();
    EXPECT_GE(granted.images, 1U);
    swapchain.configure(granted);
    show(swapchain);
    EXPECT_EQ(chains_made(), 1U);

    swapchain.configure({.format = Format::bgra8, .present_mode = PresentMode::immediate});
    show(swapchain);
    EXPECT_EQ(chains_made(), 2U);
    EXPECT_EQ(swapchain.chosen().format, Format::bgra8);
    EXPECT_THAT(swapchain.chosen().present_mode,
                testing::AnyOf(PresentMode::immediate, PresentMode::mailbox));
}

TEST_F(Presenting, FormatsFallBackToWhatLooksTheSame) {
    constexpr VkColorSpaceKHR srgb = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
    constexpr VkColorSpaceKHR hdr10 = VK_COLOR_SPACE_HDR10_ST2084_EXT;
    windows().formats = {{VK_FORMAT_A2B10G10R10_UNORM_PACK32, hdr10},
                         {VK_FORMAT_R8G8B8A8_UNORM, srgb},
                         {VK_FORMAT_R8G8B8A8_SRGB, srgb}};
    const auto granted = [&](Format format, VkColorSpaceKHR space) {
        const Swapchain swapchain = open_window({.format = format, .color_space = space});
        return std::pair(swapchain.chosen().format, swapchain.chosen().color_space);
    };
    EXPECT_EQ(granted(Format::bgra8_srgb, srgb), std::pair(Format::rgba8_srgb, srgb));
    EXPECT_EQ(granted(Format::bgra8, srgb), std::pair(Format::rgba8, srgb));
    EXPECT_EQ(granted(Format::rgba16f, hdr10), std::pair(Format::rgb10a2, hdr10));
    EXPECT_EQ(granted(Format::rgba16f, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT),
              std::pair(Format::rgba8_srgb, srgb));
}

TEST_F(Presenting, ABorrowedSurfaceIsNeitherReplacedNorDestroyed) {
    VkInstance instance = gpu().vulkan().instance;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    ASSERT_EQ(make_headless(instance, &surface), VK_SUCCESS);
    {
        Swapchain swapchain = must(Swapchain::create(gpu(), surface));
        windows().present_results = {VK_ERROR_SURFACE_LOST_KHR};
        EXPECT_TRUE(show(swapchain));
        EXPECT_TRUE(fails(try_show(swapchain), ErrorCode::surface_lost, {"'screen'"}));
    }
    EXPECT_EQ(Driver::calls("vkDestroySurface"), 0U);
    vkDestroySurfaceKHR(instance, surface, nullptr);
}

TEST_F(Presenting, MistakesAreNamed) {
    EXPECT_TRUE(fails(Swapchain::create(gpu(), VkSurfaceKHR{}), ErrorCode::invalid_argument, {"no surface"}));
    Swapchain swapchain = open_window({.usage = 0});
    Frame frame = gpu().begin_frame();
    frame.clear(swapchain.acquire(frame, small));
    EXPECT_TRUE(fails(gpu().submit(std::move(frame)), ErrorCode::unsuitable_access, {"'screen'"}));

    host.adjust_features = [](Features& features) {
        features.remove_extension("VK_EXT_swapchain_maintenance1");
        features.remove_extension("VK_KHR_swapchain");
    };
    Gpu other = make_gpu();
    EXPECT_TRUE(
        fails(Swapchain::create(other, make_headless), ErrorCode::missing_feature, {"VK_KHR_swapchain"}));
    Frame foreign = other.begin_frame();
    std::ignore = swapchain.acquire(foreign, small);
    EXPECT_TRUE(fails(other.submit(std::move(foreign)), ErrorCode::foreign_handle, {"'screen'"}));
}

} // namespace
} // namespace weft::test
