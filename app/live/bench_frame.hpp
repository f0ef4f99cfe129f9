// Declares a frame file as an application would, with one command in each pass.
#pragma once

#include "live_frame.hpp"
#include "shaders/work.h"

namespace weft::app {

/// How much the GPU has to do.
enum class Load : std::uint8_t { tiny, full_size };

struct Declaring {
    enum class Style : std::uint8_t { commands, callbacks, one_callback, one_change };

    Style style = Style::commands;
    std::uint32_t variant = 0; ///< Frames of different variants have different shapes.
};

/// Everything is prepared beforehand, so declaring allocates nothing. The description outlives it.
class BenchFrame {
public:
    /// Callbacks get their Vulkan functions from `find`.
    [[nodiscard]] static Result<BenchFrame> create(const Device& device,
                                                   const plan::FrameDescription& description, Load load,
                                                   PFN_vkGetDeviceProcAddr find = vkGetDeviceProcAddr);

    /// Each call gives the roots other constants. This object stays in place until the frame is submitted.
    void declare(Frame& frame, Declaring how);

private:
    /// Where a use goes.
    enum class Route : std::uint8_t {
        texture,
        buffer,
        image,
        written,
        updated,
        target,
        from,
        to,
        explicit_use
    };

    struct RoutedUse : LiveUse {
        Route route = Route::explicit_use;
        std::uint8_t index = 0; ///< In the root's array.
    };
    struct Step {
        const plan::Pass* pass;
        std::span<const RoutedUse> uses{};
        WorkRoot root{};
        std::uint32_t buffer_count = 0;
        bool has_explicit_uses = false;
    };

    BenchFrame(LiveResources resources, Load load) : resources_(std::move(resources)), load_(load) {}

    void prepare_step(const plan::FrameDescription& description, plan::PassId id);
    static void route_to_root(RoutedUse& use, const plan::Resource& resource, Step& step);
    static void route_to_copy(std::span<RoutedUse> uses);

    [[nodiscard]] WorkRoot root_of(const Step& step) const;
    void declare_compute(Frame& frame, const Step& step, bool callback, std::uint32_t extra) const;
    void declare_raster(Frame& frame, const Step& step, bool callback, std::uint32_t extra) const;
    void declare_transfer(Frame& frame, const Step& step, bool callback) const;
    void finish(const auto& pass, const Step& step, bool callback) const;

    LiveResources resources_;
    Load load_;
    Compute<WorkRoot> compute_;
    Graphics<WorkRoot> graphics_;
    PFN_vkCmdFillBuffer fill_ = nullptr;
    PFN_vkCmdCopyBuffer copy_ = nullptr;
    std::vector<RoutedUse> uses_;
    std::vector<Step> steps_;
    std::size_t odd_step_ = 0; ///< The one that changes, or is a callback.
    std::uint32_t frames_ = 0;
};

} // namespace weft::app
