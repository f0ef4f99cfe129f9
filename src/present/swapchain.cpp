// Decides when a window needs a new chain of images, or a new surface.
#include "present/chain.hpp"

namespace weft {
namespace detail {
namespace {

/// While a window is being dragged, each new chain may be out of date at once. Then a frame is skipped.
constexpr int attempts_per_frame = 3;
/// Past this, a resize waits for the oldest, so that memory is bounded whatever the window system does.
constexpr std::size_t most_retired_chains = 4;

} // namespace

class Presenter final : public Participant, public std::enable_shared_from_this<Presenter> {
public:
    Presenter(Store& store, SurfaceMaker make_surface, VkSurfaceKHR surface, SwapchainOptions wishes)
        : store_(store.shared_from_this()), surface_(store.context(), std::move(make_surface), surface),
          wishes_(std::move(wishes)) {}

    Result<> open() {
        WEFT_TRY(surface_.open(wishes_.name));
        WEFT_SET(const Setup setup, surface_.choose(wishes_, window_));
        chosen_ = setup.options;
        surface_is_lost_ = false;
        return {};
    }

    // A failure gives a broken ref, not a null one, so that the caller goes on to hear of it from `submit`.
    Ref acquire(Declaration& frame, Extent window) {
        if (&frame.store() != store_.get())
            frame.fail(
                fail(ErrorCode::foreign_handle, "swapchain '{}' belongs to another device", wishes_.name)
                    .error());
        if (frame.failed()) return frame.broken_ref();
        if (is_in_frame_) return chain_->import_into(frame);

        const std::optional<bool> has_image = frame.accept(find_image(window));
        if (!has_image) return frame.broken_ref();
        if (!*has_image) return {};
        is_in_frame_ = true;
        frame.participants.push_back(shared_from_this());
        return chain_->import_into(frame);
    }

    Result<> frame_ended(const Declaration& frame, std::optional<std::uint64_t>) override {
        is_in_frame_ = false;
        Result<> presented = chain_->frame_ended(frame);
        return note_loss(presented) ? Result<>{} : presented;
    }

    void configure(const SwapchainOptions& wishes) {
        must_choose_ |= wishes != wishes_;
        wishes_ = wishes;
    }
    [[nodiscard]] const SwapchainOptions& chosen() const { return chosen_; }

private:
    Result<bool> find_image(Extent window) {
        must_choose_ |= std::exchange(window_, window) != window;
        Result<bool> found = false;
        for (int attempt = 0; attempt < attempts_per_frame && has_area(window); ++attempt) {
            found = try_acquire();
            const bool is_out_of_date = found == false && chain_ && chain_->fit() == Chain::Fit::out_of_date;
            if (!note_loss(found) && !is_out_of_date) break;
        }
        while (!retired_.empty() && (retired_.size() > most_retired_chains || retired_.front()->can_go()))
            retired_.pop_front();
        return found;
    }

    Result<bool> try_acquire() {
        if (surface_is_lost_) WEFT_TRY(replace_surface());
        if (must_choose_ || !chain_ || chain_->fit() != Chain::Fit::good) {
            WEFT_SET(const Setup setup, surface_.choose(wishes_, window_));
            if (!has_area(setup.extent)) return false;
            if (needs_chain_for(setup)) WEFT_TRY(replace_chain(setup));
            chosen_ = setup.options;
            must_choose_ = false;
        }
        return chain_->acquire();
    }

    /// Some surfaces call every chain suboptimal, so an equal one is tried only once.
    [[nodiscard]] bool needs_chain_for(const Setup& setup) const {
        return !chain_ || chain_->setup() != setup || chain_->fit() == Chain::Fit::out_of_date ||
               (chain_->fit() == Chain::Fit::suboptimal && !is_second_try_);
    }

    Result<> replace_chain(const Setup& setup) {
        const Chain* old = chain_.get();
        is_second_try_ = old != nullptr && old->setup() == setup && old->fit() == Chain::Fit::suboptimal;
        if (chain_) retired_.emplace_back(std::move(chain_))->retire();
        WEFT_SET(chain_, Chain::create(*store_, surface_, setup, old));
        return {};
    }

    Result<> replace_surface() {
        if (!surface_.can_reopen())
            return fail(ErrorCode::surface_lost, "the surface of swapchain '{}' was lost", wishes_.name);
        retired_.clear();
        chain_.reset();
        return open();
    }

    /// Returns whether the result tells of a lost surface, which the next attempt deals with.
    template <class T>
    bool note_loss(const Result<T>& result) {
        const bool is_loss = !result && result.error().code == ErrorCode::surface_lost;
        surface_is_lost_ |= is_loss;
        return is_loss;
    }

    std::shared_ptr<Store> store_;
    Surface surface_;
    std::deque<std::unique_ptr<Chain>> retired_; // Oldest first.
    std::unique_ptr<Chain> chain_;
    SwapchainOptions wishes_;
    SwapchainOptions chosen_;
    Extent window_;
    bool is_in_frame_ = false;
    bool must_choose_ = false;
    bool is_second_try_ = false;
    bool surface_is_lost_ = false;
};

} // namespace detail

using namespace detail;

Result<Swapchain> Swapchain::create(const Device& device, SurfaceMaker make_surface,
                                    const SwapchainOptions& options) {
    return start(
        std::make_shared<Presenter>(device.store(), std::move(make_surface), VkSurfaceKHR{}, options));
}

Result<Swapchain> Swapchain::create(const Device& device, VkSurfaceKHR surface,
                                    const SwapchainOptions& options) {
    return start(std::make_shared<Presenter>(device.store(), SurfaceMaker{}, surface, options));
}

Result<Swapchain> Swapchain::start(std::shared_ptr<Presenter> presenter) {
    WEFT_TRY(presenter->open());
    return Swapchain(std::move(presenter));
}

ImageRef Swapchain::acquire(Frame& frame, Extent window) {
    return ImageRef(presenter_->acquire(frame.declaration(), window));
}

void Swapchain::configure(const SwapchainOptions& options) {
    presenter_->configure(options);
}

const SwapchainOptions& Swapchain::chosen() const {
    return presenter_->chosen();
}

} // namespace weft
