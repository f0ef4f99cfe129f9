// One `VkSwapchainKHR`, with its images and the semaphores and fences that guard them.
#pragma once

#include "frame/declaration.hpp"
#include "present/surface.hpp"

namespace weft::detail {

class Chain {
public:
    /// How well the images still fit the surface. It only gets worse.
    enum class Fit : std::uint8_t { good, suboptimal, out_of_date };

    /// `old` has been retired, and can give no more images even if this fails.
    [[nodiscard]] static Result<std::unique_ptr<Chain>> create(Store& store, const Surface& surface,
                                                               const Setup& setup, const Chain* old);
    Chain(Store& store, Setup setup) : store_(store), setup_(std::move(setup)) {}
    Chain(const Chain&) = delete;
    /// Waits for its frames and presents.
    ~Chain();

    /// Returns whether it now holds an image. It holds one until that has been presented.
    [[nodiscard]] Result<bool> acquire();
    [[nodiscard]] Ref import_into(Declaration& frame) const;
    /// Presents the image if the frame got as far as releasing it.
    [[nodiscard]] Result<> frame_ended(const Declaration& frame);

    /// No more frames will use it.
    void retire();
    /// Whether putting off its destruction would save no waiting.
    [[nodiscard]] bool can_go() const;

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Fit fit() const { return fit_; }

private:
    using Handle = Owned<VkSwapchainKHR, &Vulkan::vkDestroySwapchainKHR>;
    using OwnedFence = Owned<VkFence, &Vulkan::vkDestroyFence>;

    struct Presentable {
        std::unique_ptr<ImageState> image;
        /// Nothing says that a present is done with its semaphore, except getting the same image again.
        OwnedSemaphore released;
    };
    struct Held {
        std::uint32_t index;
        OwnedSemaphore acquired; ///< Empty once a submission waits for it.
    };
    struct UsedSemaphore {
        OwnedSemaphore semaphore;
        std::uint64_t free_at; ///< On the graphics timeline.
    };

    [[nodiscard]] DeviceQueue& queue() const { return store_.context().queue(Queue::graphics); }
    [[nodiscard]] bool has_present_fences() const;
    [[nodiscard]] bool is_signalled(const OwnedFence& fence) const;
    Result<> adopt_images();
    Result<OwnedSemaphore> make_semaphore() const;
    Result<OwnedSemaphore> free_semaphore();
    Result<OwnedFence> free_fence();
    Result<> present(std::uint32_t index);
    Result<> note(VkResult result, std::string_view action);

    Store& store_;
    Setup setup_;
    Handle handle_;
    std::vector<Presentable> images_;
    std::optional<Held> held_;
    std::deque<UsedSemaphore> acquire_semaphores_; // Oldest first.
    std::deque<OwnedFence> present_fences_;        // Oldest first.
    std::uint64_t last_use_ = 0;
    Fit fit_ = Fit::good;
};

} // namespace weft::detail
