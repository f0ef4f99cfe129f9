#include "present/chain.hpp"

namespace weft::detail {
namespace {

/// A hidden window may hold on to its images for ever, and must not stop the program.
constexpr Nanoseconds patience{1'000'000'000};

bool was_submitted(const Declaration& frame, const OwnedSemaphore& semaphore) {
    const auto found = std::ranges::find(frame.handshakes, semaphore.get(), &Handshake::semaphore);
    return found != frame.handshakes.end() && found->submitted;
}

} // namespace

Result<std::unique_ptr<Chain>> Chain::create(Store& store, const Surface& surface, const Setup& setup,
                                             const Chain* old) {
    const SwapchainOptions& options = setup.options;
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface.handle(),
                                        .minImageCount = options.images,
                                        .imageFormat = to_vk(options.format),
                                        .imageColorSpace = options.color_space,
                                        .imageExtent = {setup.extent.width, setup.extent.height},
                                        .imageArrayLayers = 1,
                                        .imageUsage = options.usage,
                                        .preTransform = setup.transform,
                                        .compositeAlpha = setup.alpha,
                                        .presentMode = static_cast<VkPresentModeKHR>(options.present_mode),
                                        .clipped = VK_FALSE, // Covered pixels may still be read back.
                                        .oldSwapchain = old ? old->handle_.get() : VK_NULL_HANDLE};
    const Vulkan& vk = store.vk();
    auto chain = std::make_unique<Chain>(store, setup);
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    const VkResult result = vk.vkCreateSwapchainKHR(vk.device, &info, nullptr, &handle);
    WEFT_TRY(chain->note(result, "create swapchain"));
    if (result < VK_SUCCESS) return chain; // Out of date already, so the caller tries again.
    chain->handle_ = Handle(vk, handle);
    WEFT_TRY(chain->adopt_images());
    return chain;
}

Result<> Chain::adopt_images() {
    const Vulkan& vk = store_.vk();
    const SwapchainOptions& options = setup_.options;
    WEFT_SET(const auto handles, enumerate<VkImage>("list a swapchain's images", vk.vkGetSwapchainImagesKHR,
                                                    vk.device, handle_.get()));
    for (VkImage handle : handles) {
        store_.context().set_name(VK_OBJECT_TYPE_IMAGE, handle, options.name);
        const ExternalImage image{
            handle, {.format = options.format, .extent = setup_.extent, .usage = options.usage}};
        WEFT_SET(OwnedSemaphore released, make_semaphore());
        images_.emplace_back(std::make_unique<ImageState>(store_, options.name, image), std::move(released));
    }
    return {};
}

// Nobody is left to hear of a failure, and a lost device still needs its objects destroyed.
Chain::~Chain() {
    const Vulkan& vk = store_.vk();
    retire();
    std::ignore = queue().timeline().wait(last_use_);
    // Short of fences, an idle queue is the only sign that its presents are over.
    if (!has_present_fences()) queue().with_lock([&](VkQueue handle) { return vk.vkQueueWaitIdle(handle); });
    for (const OwnedFence& fence : present_fences_) {
        VkFence handle = fence.get();
        vk.vkWaitForFences(vk.device, 1, &handle, VK_TRUE, patience.count);
    }
}

Result<bool> Chain::acquire() {
    if (fit_ == Fit::out_of_date) return false;
    if (held_) return true;
    const Vulkan& vk = store_.vk();
    WEFT_SET(OwnedSemaphore acquired, free_semaphore());
    std::uint32_t index = 0;
    const VkResult result = vk.vkAcquireNextImageKHR(vk.device, handle_.get(), patience.count, acquired.get(),
                                                     VK_NULL_HANDLE, &index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) held_ = Held{index, std::move(acquired)};
    WEFT_TRY(note(result, "acquire an image of"));
    return held_.has_value();
}

Ref Chain::import_into(Declaration& frame) const {
    if (!held_) return {};
    const auto& [image, released] = images_[held_->index];
    ResourceShape shape = shape_of(*image);
    shape.starts_empty = true;
    return frame.add_import(*image, shape,
                            {.layouts = {VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR},
                             .acquired = held_->acquired.get(),
                             .released = released.get()});
}

Result<> Chain::frame_ended(const Declaration& frame) {
    if (!held_) return {};
    last_use_ = queue().submitted();
    if (was_submitted(frame, held_->acquired))
        acquire_semaphores_.emplace_back(std::move(held_->acquired), last_use_);
    const std::uint32_t index = held_->index;
    if (!was_submitted(frame, images_[index].released)) return {};

    held_.reset();
    Result<> presented = present(index);
    // The image is still ours and its semaphore still signalled, and only a new chain is rid of both.
    if (!presented) fit_ = Fit::out_of_date;
    return presented;
}

Result<> Chain::present(std::uint32_t index) {
    WEFT_SET(OwnedFence done, has_present_fences() ? free_fence() : OwnedFence());
    VkFence fence = done.get();
    VkSemaphore released = images_[index].released.get();
    VkSwapchainKHR swapchain = handle_.get();
    const VkSwapchainPresentFenceInfoEXT fences{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT, .swapchainCount = 1, .pFences = &fence};
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .pNext = has_present_fences() ? &fences : nullptr,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &released,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &index};
    const VkResult result =
        queue().with_lock([&](VkQueue handle) { return store_.vk().vkQueuePresentKHR(handle, &info); });
    // A surface that refuses the image still waits for the semaphore and signals the fence.
    const bool is_queued =
        result >= VK_SUCCESS || result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_SURFACE_LOST_KHR;
    if (is_queued && has_present_fences()) present_fences_.push_back(std::move(done));
    return note(result, "present");
}

Result<> Chain::note(VkResult result, std::string_view action) {
    if (result == VK_SUBOPTIMAL_KHR) fit_ = std::max(fit_, Fit::suboptimal);
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        return check(store_.context().watch(result), action, setup_.options.name);
    fit_ = Fit::out_of_date;
    return {};
}

void Chain::retire() {
    if (!held_ || held_->acquired.get() == VK_NULL_HANDLE) return;
    // A semaphore cannot be destroyed while its signal is pending, and only a wait shows when that is over.
    Work wait{.waits = {submit_info(held_->acquired.get())}};
    last_use_ = queue().submit(wait).value_or(last_use_);
    acquire_semaphores_.emplace_back(std::move(held_->acquired), last_use_);
}

bool Chain::can_go() const {
    return !has_present_fences() ||
           (queue().timeline().has_reached(last_use_) &&
            std::ranges::all_of(present_fences_, [this](const OwnedFence& it) { return is_signalled(it); }));
}

bool Chain::has_present_fences() const {
    return store_.context().features().swapchain_maintenance.swapchainMaintenance1 == VK_TRUE;
}

bool Chain::is_signalled(const OwnedFence& fence) const {
    return store_.vk().vkGetFenceStatus(store_.vk().device, fence.get()) == VK_SUCCESS;
}

Result<OwnedSemaphore> Chain::make_semaphore() const {
    const Vulkan& vk = store_.vk();
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return OwnedSemaphore::make(vk, "create a semaphore for", setup_.options.name, vk.vkCreateSemaphore,
                                &info);
}

Result<OwnedSemaphore> Chain::free_semaphore() {
    if (acquire_semaphores_.empty() || !queue().timeline().has_reached(acquire_semaphores_.front().free_at))
        return make_semaphore();
    OwnedSemaphore oldest = std::move(acquire_semaphores_.front().semaphore);
    acquire_semaphores_.pop_front();
    return oldest;
}

Result<Chain::OwnedFence> Chain::free_fence() {
    const Vulkan& vk = store_.vk();
    const std::string_view name = setup_.options.name;
    if (present_fences_.empty() || !is_signalled(present_fences_.front())) {
        const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        return OwnedFence::make(vk, "create a fence for", name, vk.vkCreateFence, &info);
    }
    OwnedFence oldest = std::move(present_fences_.front());
    present_fences_.pop_front();
    VkFence handle = oldest.get();
    WEFT_TRY(check(vk.vkResetFences(vk.device, 1, &handle), "reset a fence of", name));
    return oldest;
}

} // namespace weft::detail
