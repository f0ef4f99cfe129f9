// Where a program starts.
#pragma once

#include <weft/device.hpp>
#include <weft/frame.hpp>
#include <weft/jobs.hpp>
#include <weft/statistics.hpp>

namespace weft {

namespace detail {
class Executor;
} // namespace detail

/// Read once, at the start.
struct GpuOptions {
    DeviceOptions device{};
    /// How many frames the CPU may be ahead of the GPU, from 1 to 8.
    std::uint32_t frames_in_flight = 2;
    /// Plans, transient handles and heap space go after this many frames without use.
    std::uint32_t keep_unused_frames = 120;
    /// Records passes in parallel, so callbacks must then be safe to run at once. Outlives the Gpu.
    Jobs* jobs = nullptr;
};

/// Read at each submit.
struct FrameSettings {
    PlanOptions plan{};
    bool timing = false; ///< Measures every pass; see `Gpu::times`.
    bool replay = true;  ///< Off, every frame is recorded afresh.
};

/// A device that runs frames. The functions declared here are for one thread at a time.
/// Destroying it waits for the GPU. Resources and fences may outlive it, and keep the device alive.
class Gpu : public Device {
public:
    /// `no_device` lists what each adapter lacks.
    [[nodiscard]] static Result<Gpu> create(const GpuOptions& options = {});
    /// Runs on the application's device; `missing_feature` if that lacks any of `required_features`.
    [[nodiscard]] static Result<Gpu> adopt(const ExternalDevice& device, const GpuOptions& options = {});

    /// Waits until fewer than `frames_in_flight` frames are unfinished. One frame is open at a time.
    [[nodiscard]] Frame begin_frame();
    /// Plans the frame, records what has changed and submits it. The fence is reached when all of it is
    /// done. After any error but `device_lost`, the next frame can go ahead.
    [[nodiscard]] Result<Fence> submit(Frame frame);

    /// Change them at any time before a `submit`.
    [[nodiscard]] FrameSettings& settings();
    /// Of the last frame that was planned, whether or not it then ran. The next `submit` changes it.
    [[nodiscard]] const FrameReport& last_frame() const;
    /// Of the newest timed frame that the GPU has finished. The next call or frame changes it.
    [[nodiscard]] const GpuTimes& times();
    [[nodiscard]] MemoryReport memory() const;

    Gpu(Gpu&&) noexcept = default;
    Gpu& operator=(Gpu&&) noexcept = default;
    ~Gpu() = default;

private:
    static Result<Gpu> start(Result<std::shared_ptr<detail::Store>> store, const GpuOptions& options);
    Gpu(std::shared_ptr<detail::Store> store, std::shared_ptr<detail::Executor> executor);

    std::shared_ptr<detail::Executor> executor_;
};

} // namespace weft
