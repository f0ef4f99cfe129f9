#include "bench.hpp"

#include "allocation_counter.hpp"
#include "bench_frame.hpp"
#include "tape.hpp"
#include "watcher.hpp"

#include <weft/report.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace weft::app {
namespace {

using BenchClock = std::chrono::steady_clock;
using Microseconds = std::chrono::duration<double, std::micro>;
using Style = Declaring::Style;

/// Enough for each frame in flight to have recorded each of three shapes.
constexpr std::uint32_t warm_up_frames = 8;
constexpr std::size_t fewest_samples = 5;
constexpr std::size_t most_samples = 2000;
/// Short, so that a plan can be made to expire.
constexpr std::uint32_t plan_lifetime = 4;

struct Figure {
    const char* key;
    double value;
    const char* meaning;
};

double microseconds_since(BenchClock::time_point start) {
    return Microseconds(BenchClock::now() - start).count();
}

double median_of(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// One frame file on one Gpu.
class Bench {
public:
    Bench(Gpu& gpu, BenchFrame& frame, double seconds) : gpu_(gpu), frame_(frame), budget_(seconds * 1e6) {}

    Result<double> median(FunctionRef<Result<double>()> sample,
                          std::uint32_t warm_ups = warm_up_frames) const {
        for (; warm_ups > 0; --warm_ups) WEFT_TRY(sample());
        std::vector<double> samples;
        const auto start = BenchClock::now();
        while (samples.size() < fewest_samples ||
               (samples.size() < most_samples && microseconds_since(start) < budget_)) {
            WEFT_SET(samples.emplace_back(), sample());
        }
        return median_of(std::move(samples));
    }

    Result<Fence> submit(Declaring how) {
        Frame frame = gpu_.begin_frame();
        frame_.declare(frame, how);
        return gpu_.submit(std::move(frame));
    }

    /// From `begin_frame` until `submit` has returned. Leaves the GPU idle.
    Result<double> whole_frame(Declaring how) {
        const auto start = BenchClock::now();
        WEFT_SET(const Fence done, submit(how));
        const double time = microseconds_since(start);
        WEFT_TRY(done.wait());
        return time;
    }

    Result<double> repeated(Declaring how) {
        return median([&] { return whole_frame(how); });
    }

    Result<double> declaring() {
        return median([&]() -> Result<double> {
            const auto start = BenchClock::now();
            Frame frame = gpu_.begin_frame();
            frame_.declare(frame, {});
            const double time = microseconds_since(start);
            WEFT_SET(const Fence done, gpu_.submit(std::move(frame)));
            WEFT_TRY(done.wait());
            return time;
        });
    }

    Result<double> planning(const plan::FrameDescription& description, bool declare) {
        return median(
            [&]() -> Result<double> {
                const auto start = BenchClock::now();
                if (declare) {
                    Frame abandoned = gpu_.begin_frame();
                    frame_.declare(abandoned, {});
                }
                WEFT_TRY(plan::make_plan(description, gpu_.settings().plan));
                return microseconds_since(start);
            },
            1);
    }

    Result<double> switching() {
        std::uint32_t turn = 0;
        return median([&] { return whole_frame({.variant = 1 + turn++ % 3}); });
    }

    /// Each sample follows frames that outlast the plan and its handles, but keep the heap in use.
    Result<double> first_frames(Bytes heap) {
        return median(
            [&]() -> Result<double> {
                for (std::uint32_t left = plan_lifetime + 3; left > 0; --left) WEFT_TRY(hold_heap(heap));
                return whole_frame({});
            },
            2);
    }

    /// The time between frames while the GPU is never left idle.
    Result<double> frame_interval() {
        for (std::uint32_t left = gpu_frames_ahead; left > 0; --left) WEFT_TRY(submit({}));
        const auto start = BenchClock::now();
        std::size_t frames = 0;
        for (; frames < fewest_samples || microseconds_since(start) < budget_ / 2; ++frames)
            WEFT_TRY(submit({}));
        const double interval = microseconds_since(start) / static_cast<double>(frames);
        WEFT_TRY(gpu_.wait_idle());
        return interval;
    }

private:
    static constexpr std::uint32_t gpu_frames_ahead = 4;

    Result<> hold_heap(Bytes heap) {
        Frame frame = gpu_.begin_frame();
        // A little less, since the driver may round the size up.
        const auto most =
            frame.buffer<std::byte>("most of the heap", std::max<std::size_t>(heap.count / 16 * 15, 1));
        frame.callback("hold", [](Recorder&) {}).overwrites(most).keep();
        WEFT_SET(const Fence done, gpu_.submit(std::move(frame)));
        return done.wait();
    }

    Gpu& gpu_;
    BenchFrame& frame_;
    double budget_;
};

class Figures : public std::vector<Figure> {
public:
    Result<> add(const char* key, Result<double> value, const char* meaning) {
        WEFT_SET(const double measured, std::move(value));
        push_back({key, std::round(measured * 100) / 100, meaning});
        return {};
    }
};

double mebibytes(Bytes bytes) {
    return static_cast<double>(bytes.count) / 0x1p20;
}

Result<> measure_cpu(Gpu& gpu, const plan::FrameDescription& file, double seconds, Figures& figures) {
    WEFT_SET(BenchFrame frame, BenchFrame::create(gpu, file, Load::tiny));
    Bench bench(gpu, frame, seconds);
    WEFT_TRY(figures.add("steady_us", bench.repeated({}), "declaring and submitting the same frame again"));
    const FrameReport report = gpu.last_frame();
    const plan::FrameDescription& live = report.planned->description;
    WEFT_TRY(figures.add("declare_us", bench.declaring(), "the declaring alone"));
    WEFT_TRY(figures.add("plan_us", bench.planning(live, false), "planning, uncached"));
    WEFT_TRY(figures.add("declare_and_plan_us", bench.planning(live, true), "declaring and planning"));
    WEFT_TRY(figures.add("switch_us", bench.switching(), "a frame seen lately"));
    WEFT_TRY(
        figures.add("new_us", bench.first_frames(report.transient_bytes), "a new frame that fits the heap"));
    WEFT_TRY(
        figures.add("one_change_us", bench.repeated({Style::one_change, 4}), "one pass changes its counts"));
    WEFT_TRY(
        figures.add("one_callback_us", bench.repeated({Style::one_callback, 5}), "one pass is a callback"));
    WEFT_TRY(figures.add("callback_us", bench.repeated({Style::callbacks, 6}), "all passes are callbacks"));
    WEFT_TRY(figures.add("barriers", report.barriers, "in the plan"));
    return figures.add("transient_mib", mebibytes(report.transient_bytes), "with aliasing");
}

/// Uses a second Gpu on the same device, so that the hooks slow no other figure.
Result<> measure_through_hooks(Gpu& timed, const plan::FrameDescription& file, double seconds,
                               Figures& figures) {
    WEFT_SET(Gpu gpu, Gpu::adopt(timed.vulkan(), {.device = {.loader = Tape::loader}}));
    gpu.settings() = timed.settings();
    WEFT_SET(BenchFrame frame, BenchFrame::create(gpu, file, Load::tiny, Tape::device_function));
    Bench bench(gpu, frame, seconds);
    const auto run_frames = [&](Declaring how) -> Result<> {
        for (std::uint32_t left = warm_up_frames; left > 0; --left) WEFT_TRY(bench.whole_frame(how));
        return {};
    };

    WEFT_TRY(run_frames({}));
    const std::uint64_t objects_before = Tape::objects_created();
    const std::uint64_t allocations_before = allocations();
    WEFT_TRY(run_frames({}));
    const double allocated = static_cast<double>(allocations() - allocations_before) / warm_up_frames;
    const double created = static_cast<double>(Tape::objects_created() - objects_before) / warm_up_frames;

    WEFT_TRY(run_frames({Style::callbacks, 1}));
    gpu.settings().replay = false;
    WEFT_SET(Tape tape, Tape::capture(gpu, [&] {
                 return bench.whole_frame({Style::callbacks, 1}).transform([](double) {});
             }));
    const auto play = [&]() -> Result<double> {
        const auto start = BenchClock::now();
        WEFT_TRY(tape.play());
        const double time = microseconds_since(start);
        WEFT_TRY(tape.wait());
        return time;
    };
    WEFT_TRY(figures.add("by_hand_us", bench.median(play),
                         "the Vulkan calls of that callback frame, from a list"));
    WEFT_TRY(figures.add("heap_allocations", allocated, "in a steady frame"));
    return figures.add("objects_created", created, "in a steady frame");
}

/// The two settings take turns, so that a drifting clock speed touches both alike.
Result<> measure_gpu(Gpu& gpu, const plan::FrameDescription& file, double seconds, Figures& figures) {
    WEFT_SET(BenchFrame frame, BenchFrame::create(gpu, file, Load::full_size));
    Bench bench(gpu, frame, seconds);
    std::array<std::vector<double>, 2> intervals;
    for (std::size_t turn = 0; turn < 6; ++turn) {
        gpu.settings().plan.alias = turn % 2 == 1;
        WEFT_SET(intervals[turn % 2].emplace_back(), bench.frame_interval());
    }
    const FrameReport& report = gpu.last_frame();
    WEFT_TRY(figures.add("gpu_us", median_of(intervals[1]), "a frame of full-size work"));
    WEFT_TRY(figures.add("gpu_unaliased_us", median_of(intervals[0]), "the same without aliasing"));
    WEFT_TRY(figures.add("barriers", report.barriers, "in the plan"));
    WEFT_TRY(figures.add("transient_mib", mebibytes(report.transient_bytes), "with aliasing"));
    return figures.add("unaliased_mib", mebibytes(report.unaliased_bytes), "without");
}

void print_json(const plan::FrameDescription& file, std::string_view device, const Figures& figures) {
    nlohmann::ordered_json object{{"frame", file.name}, {"device", device}, {"passes", file.passes.size()}};
    for (const Figure& figure : figures) {
        if (figure.value == std::floor(figure.value))
            object[figure.key] = static_cast<std::uint64_t>(figure.value);
        else
            object[figure.key] = figure.value;
    }
    std::puts(object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
}

void print_table(const plan::FrameDescription& file, std::string_view device, const Figures& figures) {
    std::printf("%s: %zu passes on %s\n", capture::printable(file.name).c_str(), file.passes.size(),
                std::string(device).c_str());
    for (const Figure& figure : figures)
        std::printf("  %-20s %10.7g  %s\n", figure.key, figure.value, figure.meaning);
}

} // namespace

Result<> run(const BenchCommand& command) {
    WEFT_SET(const plan::FrameDescription file, load_runnable(command.frame));
    Watcher watcher;
    GpuOptions options = watcher.options(command.device);
    if (!command.gpu_time) options.keep_unused_frames = plan_lifetime;
    WEFT_SET(Gpu gpu, Gpu::create(options));
    gpu.settings().plan = command.options;

    Figures figures;
    if (command.gpu_time) {
        WEFT_TRY(measure_gpu(gpu, file, command.seconds, figures));
    } else {
        WEFT_TRY(measure_cpu(gpu, file, command.seconds, figures));
        WEFT_TRY(measure_through_hooks(gpu, file, command.seconds, figures));
    }
    WEFT_TRY(watcher.verdict());
    (command.json ? print_json : print_table)(file, gpu.name(), figures);
    return {};
}

} // namespace weft::app
