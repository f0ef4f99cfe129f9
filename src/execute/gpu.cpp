#include "execute/executor.hpp"

namespace weft {

using namespace detail;

Result<Gpu> Gpu::create(const GpuOptions& options) {
    return start(Store::create(Context::create(options.device), options.device), options);
}

Result<Gpu> Gpu::adopt(const ExternalDevice& device, const GpuOptions& options) {
    return start(Store::create(Context::adopt(device, options.device), options.device), options);
}

Result<Gpu> Gpu::start(Result<std::shared_ptr<Store>> store, const GpuOptions& options) {
    if (!store) return std::unexpected(std::move(store).error());
    if (options.frames_in_flight < 1 || options.frames_in_flight > 8 || options.keep_unused_frames < 1)
        return fail(ErrorCode::invalid_argument,
                    "frames_in_flight must be from 1 to 8, and keep_unused_frames at least 1");
    auto executor = std::make_shared<Executor>(*store, options);
    return Gpu(*std::move(store), std::move(executor));
}

Gpu::Gpu(std::shared_ptr<Store> store, std::shared_ptr<Executor> executor)
    : Device(std::move(store)), executor_(std::move(executor)) {}

Frame Gpu::begin_frame() {
    return executor_->begin_frame();
}

Result<Fence> Gpu::submit(Frame frame) {
    const std::shared_ptr<Declaration> declaration = std::move(frame.declaration_);
    if (!declaration)
        return fail(ErrorCode::invalid_argument, "the frame has been submitted or moved already");
    return executor_->submit(*declaration);
}

FrameSettings& Gpu::settings() {
    return executor_->settings;
}

const FrameReport& Gpu::last_frame() const {
    return executor_->last_frame();
}

const GpuTimes& Gpu::times() {
    return executor_->times();
}

MemoryReport Gpu::memory() const {
    return executor_->memory();
}

} // namespace weft
