#include "check.hpp"

#include "mix_frame.hpp"
#include "omissions.hpp"
#include "watcher.hpp"

#include <weft/random_frame.hpp>
#include <weft/report.hpp>

#include <cinttypes>
#include <cstdio>

namespace weft::app {
namespace {

/// Each of two frames in flight is recorded once and replayed once.
constexpr std::uint32_t frames_per_run = 4;
/// In steps of a shader's loop: some tens of microseconds. A CPU runs passes in turn, so delays show nothing.
constexpr std::uint32_t longest_gpu_delay = 2048;
constexpr std::uint64_t most_differences_shown = 10;

struct Variant {
    const char* name;
    Goal goal = Goal::balanced;
    bool shuffled = false;
};
constexpr std::array<Variant, 4> variants{{{"balanced"},
                                           {"fastest", Goal::fastest},
                                           {"smallest", Goal::smallest},
                                           {"shuffled", Goal::balanced, true}}};

/// The witnesses of a run: a row for each frame and a word for each pass of the script.
struct Testimony {
    Buffer<std::uint32_t> words;
    Fence arrival;
};

struct Tally {
    std::uint64_t checked = 0;
    std::uint64_t different = 0;
    std::uint64_t passes = 0;
    std::uint64_t replayed = 0;
    std::uint64_t aliased_runs = 0;
    std::uint64_t split_runs = 0;
    std::uint64_t runs = 0;
};

class Checker {
public:
    static Result<Checker> create(Gpu& gpu, Omission without) {
        Checker made(gpu, without);
        WEFT_SET(made.pipelines_, MixPipelines::create(gpu));
        WEFT_SET(made.gate_, gpu.create_buffer<std::uint32_t>("gate", 1));
        return made;
    }

    Result<> check(plan::FrameDescription frame, std::span<const Variant> tried, std::uint64_t seed) {
        const std::string name = frame.name;
        Result<> ran = compare(write_script(std::move(frame), without_ == Omission::nothing), tried, seed);
        if (!ran) ran.error().message.insert(0, name + ": ");
        return ran;
    }

    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    Checker(Gpu& gpu, Omission without) : gpu_(gpu), without_(without) {}

    Result<> compare(const Script& script, std::span<const Variant> tried, std::uint64_t seed) {
        ++tally_.checked;
        gpu_.settings() = {.plan = {.goal = Goal::declared, .alias = false}, .replay = false};
        WEFT_SET(const Testimony serial, run_script(script, true));
        for (const Variant& variant : tried) {
            gpu_.settings() = {
                .plan = {.goal = variant.goal,
                         .shuffle_seed = variant.shuffled ? std::optional(seed) : std::nullopt}};
            WEFT_SET(const Testimony tested, run_script(script, false));
            WEFT_TRY(tested.arrival.wait());
            WEFT_SET(const auto expected, serial.words.map());
            WEFT_SET(const auto seen, tested.words.map());
            const std::string difference = first_difference(script, expected, seen);
            if (difference.empty()) continue;
            if (++tally_.different <= most_differences_shown)
                std::puts(
                    capture::printable(script.description.name + ", " + variant.name + ": " + difference)
                        .c_str());
            break;
        }
        return {};
    }

    /// A pass with no witness was culled. If that was wrong, what reads its results differs.
    static std::string first_difference(const Script& script, std::span<const std::uint32_t> expected,
                                        std::span<const std::uint32_t> seen) {
        const auto& passes = script.description.passes;
        for (std::size_t index = 0; index < seen.size() && !passes.empty(); ++index) {
            const std::size_t column = index % passes.size();
            const plan::Pass& pass = passes.data()[column];
            if (seen[index] == expected[index] || (seen[index] == 0 && !pass.keep)) continue;
            if (column >= script.frame_passes) return "import '" + pass.name + "' ends with other contents";
            return "pass '" + pass.name + "' read other data in frame " +
                   std::to_string(index / passes.size() + 1);
        }
        return {};
    }

    Result<Testimony> run_script(const Script& script, bool serial) {
        const auto columns = static_cast<std::uint32_t>(script.description.passes.size());
        const auto first_word = [&](plan::ResourceId id) { return script.holds_arguments[id] ? 2U : 0U; };
        WEFT_SET(LiveResources resources, LiveResources::create(gpu_, script.description, first_word));
        WEFT_SET(const auto witnesses, gpu_.create_buffer<std::uint32_t>(
                                           "witnesses", std::max(columns, 1U) * std::size_t{frames_per_run}));
        const auto submit = [&](std::uint32_t number, Range passes, bool gated) {
            Frame frame = gpu_.begin_frame();
            resources.declare(frame);
            const bool delays = !gated && gpu_.properties().deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
            declare_mixing(frame, script, passes, resources, pipelines_,
                           {.frame_number = number,
                            .witnesses = address_of(witnesses) + sizeof(std::uint32_t) * columns * number,
                            .longest_delay = delays ? longest_gpu_delay : 0,
                            .gate = gated ? frame.import(gate_) : BufferRef<std::uint32_t>()});
            omit(gated ? Omission::nothing : without_);
            Result<Fence> done = gpu_.submit(std::move(frame));
            omit(Omission::nothing);
            return done;
        };

        for (std::uint32_t number = 0; number < frames_per_run; ++number) {
            WEFT_TRY(submit(number, {0, script.frame_passes}, serial));
            if (!serial) count(gpu_.last_frame(), number == 0);
        }
        WEFT_TRY(submit(frames_per_run - 1, {script.frame_passes, columns - script.frame_passes}, true));
        return collect(witnesses);
    }

    Result<Testimony> collect(const Buffer<std::uint32_t>& witnesses) {
        WEFT_SET(auto words,
                 gpu_.create_buffer<std::uint32_t>("testimony", witnesses.size(), MemoryKind::readback));
        const VkBufferCopy all{.size = sizeof(std::uint32_t) * witnesses.size()};
        WEFT_SET(Fence arrival, gpu_.run([&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, witnesses.vk(), words.vk(), 1, &all);
        }));
        return Testimony{std::move(words), std::move(arrival)};
    }

    [[nodiscard]] VkDeviceAddress address_of(const Buffer<std::uint32_t>& buffer) const {
        const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                             .buffer = buffer.vk()};
        return vkGetBufferDeviceAddress(gpu_.vulkan().device, &info);
    }

    void count(const FrameReport& report, bool starts_run) {
        tally_.passes += report.passes;
        tally_.replayed += report.passes - report.recorded_passes;
        if (!starts_run) return;
        ++tally_.runs;
        tally_.aliased_runs += report.transient_bytes < report.unaliased_bytes;
        tally_.split_runs += report.submissions > 1;
    }

    Gpu& gpu_;
    Omission without_;
    MixPipelines pipelines_;
    Buffer<std::uint32_t> gate_;
    Tally tally_;
};

/// A device that lacks a queue gets its graphics queue in that place, so that frames are still split.
Result<Gpu> with_every_queue(const Device& owner, const GpuOptions& options) {
    ExternalDevice device = owner.vulkan();
    for (ExternalQueue& queue : device.queues)
        if (queue.queue == VK_NULL_HANDLE) queue = device.queues[0];
    return Gpu::adopt(device, options);
}

Result<> report_tally(const Tally& tally, std::string_view device) {
    std::printf("%" PRIu64 " checked on %s, %" PRIu64 " different\n"
                "%" PRIu64 " runs: %" PRIu64 " aliased, %" PRIu64 " on several queues; %" PRIu64
                " passes, %" PRIu64 " replayed\n",
                tally.checked, std::string(device).c_str(), tally.different, tally.runs, tally.aliased_runs,
                tally.split_runs, tally.passes, tally.replayed);
    if (tally.different == 0) return {};
    return std::unexpected(Error{ErrorCode::invalid_plan, "results differ from those of a serial run"});
}

} // namespace

Result<> run(const CheckCommand& command) {
    if (command.frames.empty() && command.random == 0)
        return std::unexpected(
            Error{ErrorCode::invalid_argument, "a FRAME or --random is required; see --help"});
    std::vector<plan::FrameDescription> files;
    for (const std::filesystem::path& path : command.frames) {
        WEFT_SET(files.emplace_back(), load_runnable(path));
    }

    Watcher watcher;
    GpuOptions options = watcher.options(command.device);
    if (command.without != Omission::nothing) options.device.loader = omitting_loader;
    WEFT_SET(const Gpu owner, Gpu::create(options));
    WEFT_SET(Gpu gpu, with_every_queue(owner, options));
    WEFT_SET(Checker checker, Checker::create(gpu, command.without));

    for (plan::FrameDescription& file : files)
        WEFT_TRY(checker.check(std::move(file), variants, command.seed));
    for (std::uint64_t seed = command.seed; seed != command.seed + command.random; ++seed) {
        WEFT_SET(plan::FrameDescription frame, make_runnable(capture::random_frame(seed)));
        WEFT_TRY(
            checker.check(std::move(frame), std::span(variants).subspan(seed % variants.size(), 1), seed));
    }
    WEFT_TRY(report_tally(checker.tally(), gpu.name()));
    return watcher.verdict();
}

} // namespace weft::app
