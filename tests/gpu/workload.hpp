// A little of everything, for the tests that run it on a device that fails or poses as another.
#pragma once

#include "gpu/scene.hpp"

namespace weft::test {

/// Runs one step, and may run it again if it fails. Returns false to give up.
using Attempt = std::function<bool(const std::function<Result<>()>& step)>;

/// Makes resources and pipelines, and runs frames of two shapes on three queues. Fails the test if a frame
/// that succeeds has a wrong result. Returns whether it reached the end.
bool run_workload(const std::function<Result<Gpu>()>& make_gpu, const Attempt& attempt,
                  std::shared_ptr<const PlannedFrame>* last_plan = nullptr);

} // namespace weft::test
