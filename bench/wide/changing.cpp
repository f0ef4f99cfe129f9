// What a frame costs when a little of it changes, when its size changes, and beside many textures.
#include "live/seam.hpp"
#include "plain.hpp"
#include "plain_shaders.hpp"
#include "shaders.hpp"
#include "shaders/roots.h"

namespace weft::wide {
namespace {

constexpr std::uint32_t chain_count = 4;
constexpr std::size_t resized_images = 6;
constexpr VkImageUsageFlags copy_usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

/// Independent chains of dispatches, each of which reads one word and writes the next.
class Chains {
public:
    enum class Oddity : std::uint8_t { none, counts, callback };

    Chains(const Session& session, std::uint32_t passes)
        : session_(session), passes_(passes), gpu_(session.fresh_gpu()),
          step_(need(gpu_.compute<StepRoot>(shaders::step_comp))) {
        add_textures(1);
    }

    void add_textures(std::size_t total) {
        const std::array<std::uint32_t, 16> texels{};
        while (textures_.size() < total)
            textures_.push_back(need(gpu_.create_texture("resident", {Format::rgba8, {4, 4}}, texels)));
        need(gpu_.wait_idle());
    }

    /// The oddity is that of the middle pass.
    double in_weft(Oddity oddity) {
        return session_.frame_time(gpu_, [&](Frame& frame) {
            ++frames_;
            std::array<BufferRef<std::uint32_t>, chain_count> ends;
            for (auto& end : ends) end = frame.zeroed<std::uint32_t>("start");
            for (std::uint32_t pass = 0; pass < passes_; ++pass) {
                const auto to = frame.buffer<std::uint32_t>("word");
                const auto from = std::exchange(ends[pass % chain_count], to);
                const StepRoot root{from, to, textures_[pass % textures_.size()], frames_};
                const Oddity own = pass == passes_ / 2 ? oddity : Oddity::none;
                const auto record = [this, root](Recorder& recorder) {
                    recorder.dispatch(step_, groups(1), root);
                };
                const Pass added =
                    own == Oddity::callback
                        ? frame.callback("step", record).reads(from).overwrites(to)
                        : frame.dispatch(step_, groups(own == Oddity::counts ? 1 + frames_ % 7 : 1), root);
                if (pass + chain_count >= passes_) added.keep();
            }
        });
    }

    double in_plain_calls() {
        Plain plain(gpu_);
        VkPipeline pipeline = plain.compute(plain_shaders::step_comp);
        const auto words =
            need(gpu_.create_asset("words", std::vector<std::uint32_t>(passes_ + chain_count)));
        need(gpu_.wait_idle());
        const auto record = [&] {
            VkCommandBuffer commands = plain.begin();
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
            for (std::uint32_t pass = 0; pass < passes_; ++pass) {
                if (pass % chain_count == 0)
                    Plain::barrier(commands, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                   VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT);
                const auto to = std::bit_cast<Overwrite<std::uint32_t>>(words.from(pass + chain_count));
                plain.push(commands, StepRoot{words.from(pass), to, {}, frames_});
                plain.dispatch(commands, 1, 1, 1);
            }
            need(vkEndCommandBuffer(commands));
            plain.submit();
        };
        return session_.median([&] {
            const double time = timed(record);
            plain.wait();
            return time;
        });
    }

private:
    const Session& session_;
    std::uint32_t passes_;
    Gpu gpu_;
    Compute<StepRoot> step_;
    std::vector<Texture> textures_;
    std::uint32_t frames_ = 0;
};

struct AllocationCounter {
    static inline std::uint32_t count = 0;

    static VkResult call(PFN_vkAllocateMemory real, auto... arguments) {
        ++count;
        return real(arguments...);
    }
    static PFN_vkVoidFunction wrap(std::string_view name, PFN_vkVoidFunction real) {
        WEFT_HOOK(AllocationCounter, vkAllocateMemory);
        return real;
    }
};

/// Clears an image and copies it down a chain of others, and waits for that.
void resize_in_weft(Gpu& gpu, Extent size) {
    Frame frame = gpu.begin_frame();
    ImageRef last = frame.image("image", Format::rgba16f, size);
    frame.clear(last);
    for (std::size_t index = 1; index < resized_images; ++index) {
        const ImageRef from = std::exchange(last, frame.image("image", Format::rgba16f, size));
        frame.copy(from, last).keep();
    }
    need(need(gpu.submit(std::move(frame))).wait());
}

/// The same as a renderer without a pool does it: it frees its targets and allocates new ones.
void resize_in_plain_calls(Plain& plain, Extent size) {
    plain.release();
    const std::vector<VkImage> images = plain.images(resized_images, Format::rgba16f, size, copy_usage);
    plain.run([&](VkCommandBuffer commands) {
        const VkClearColorValue black{};
        const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        const VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        const VkImageCopy copy{layer, {}, layer, {}, {size.width, size.height, 1}};
        Plain::initialise(commands, images);
        vkCmdClearColorImage(commands, images[0], VK_IMAGE_LAYOUT_GENERAL, &black, 1, &whole);
        for (std::size_t index = 1; index < images.size(); ++index) {
            Plain::barrier(commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_PIPELINE_STAGE_2_TRANSFER_BIT);
            vkCmdCopyImage(commands, images[index - 1], VK_IMAGE_LAYOUT_GENERAL, images[index],
                           VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
        }
    });
}

} // namespace

void measure_changes(const Session& session) {
    using enum Chains::Oddity;
    for (const std::uint32_t passes : {100U, session.quick() ? 200U : 1000U}) {
        Chains chains(session, passes);
        const std::string name = std::to_string(passes) + " passes, ";
        const double plain = chains.in_plain_calls();
        const double steady = chains.in_weft(none);
        print({name + "steady", steady, plain, "plain", steady / plain, "x time"});
        for (const auto& [oddity, how] :
             {std::pair(counts, "one changes counts"), {callback, "one is a callback"}}) {
            const double time = chains.in_weft(oddity);
            print({name + how, time, steady, "steady", time / steady, "x time", at_most(2)});
        }
    }
}

void measure_resizing(const Session& session) {
    // Longer than plans and heaps are kept unused.
    const int frames = session.quick() ? 130 : 400;
    for (const Extent largest : {Extent{128, 72}, session.quick() ? Extent{256, 144} : Extent{3840, 2160}}) {
        std::uint32_t turn = 0;
        const auto next_size = [&] {
            const auto shrink = [&](std::uint32_t side) { return side - ++turn * 7919 % (side / 2); };
            return Extent{shrink(largest.width), shrink(largest.height)};
        };
        Gpu gpu = session.fresh_gpu({.device = {.loader = app::Seam<AllocationCounter>::loader}});
        for (int frame = 0; frame < 2; ++frame) resize_in_weft(gpu, largest);
        AllocationCounter::count = 0;
        const double weft =
            session.median([&] { return timed([&] { resize_in_weft(gpu, next_size()); }); }, frames);
        Plain plain(gpu);
        const double beside =
            session.median([&] { return timed([&] { resize_in_plain_calls(plain, next_size()); }); });
        print({"a new size up to " + std::to_string(largest.width) + "x" + std::to_string(largest.height),
               weft, beside, "plain", static_cast<double>(AllocationCounter::count), "allocations",
               at_most(0)});
    }
}

void measure_residents(const Session& session) {
    const std::size_t many = session.quick() ? 2000 : 100'000;
    Chains chains(session, 100);
    chains.add_textures(100);
    const double beside = chains.in_weft(Chains::Oddity::none);
    chains.add_textures(many);
    const double time = chains.in_weft(Chains::Oddity::none);
    print({std::to_string(many) + " resident textures", time, beside, "with 100", time / beside, "x time",
           at_most(1.1)});
}

} // namespace weft::wide
