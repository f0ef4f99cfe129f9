// Many draws, each with its own root, on one thread and on eight.
#include "plain.hpp"
#include "plain_shaders.hpp"
#include "shaders.hpp"
#include "shaders/roots.h"

#include <algorithm>

namespace weft::wide {
namespace {

constexpr Extent target_size{256, 256};
constexpr std::uint32_t many_threads = 8;
constexpr std::uint32_t many_passes = 32;

SpriteRoot sprite(std::uint32_t index, float time) {
    const float x = static_cast<float>(index & 255) / 128 - 1;
    const float y = static_cast<float>(index >> 8 & 255) / 128 - 1;
    return {{x, y, 0.01F, 0.01F}, {time, x, y, 0.5F}};
}

/// Passes of sprites, each pass into a depth image of its own.
class Sprites {
public:
    Sprites(const Session& session, std::uint32_t passes, std::uint32_t draws, std::uint32_t threads)
        : session_(session), draws_(draws / passes), threads_(threads), pool_(make_thread_pool(threads)),
          gpu_(session.fresh_gpu({.jobs = threads > 1 ? pool_.get() : nullptr})),
          pipeline_(need(gpu_.graphics<SpriteRoot>({.vertex = shaders::sprite_vert}))), plain_(gpu_, threads),
          plain_pipeline_(plain_.depth_only(plain_shaders::sprite_vert, target_size)) {
        for (; passes > 0; --passes) {
            targets_.push_back(need(gpu_.create_image("depth", {Format::d32f, target_size})));
            views_.push_back(plain_.view(targets_.back().vk(), Format::d32f));
        }
        need(gpu_.wait_idle());
    }

    double as_commands(bool replay) {
        gpu_.settings().replay = replay;
        return in_each_pass([this](RasterPass pass) {
            for (std::uint32_t index = 0; index < draws_; ++index)
                pass.draw(pipeline_, vertices(3), sprite(index, time_));
        });
    }

    double as_callbacks() {
        return in_each_pass([this](RasterPass pass) {
            pass.callback([this](Recorder& recorder) {
                for (std::uint32_t index = 0; index < draws_; ++index)
                    recorder.draw(pipeline_, vertices(3), sprite(index, time_));
            });
        });
    }

    double as_plain_calls() {
        const auto record = [this](std::uint32_t thread) {
            VkCommandBuffer commands = plain_.begin(thread);
            for (std::size_t pass = thread; pass < views_.size(); pass += threads_)
                record_pass(commands, views_[pass]);
            need(vkEndCommandBuffer(commands));
        };
        return session_.median([&] {
            ++time_;
            const double time = timed([&] {
                pool_->run(threads_, record);
                plain_.submit(threads_);
            });
            plain_.wait();
            return time;
        });
    }

private:
    double in_each_pass(FunctionRef<void(RasterPass)> draw) {
        return session_.frame_time(gpu_, [&](Frame& frame) {
            ++time_;
            for (const Image& target : targets_)
                draw(frame.raster("sprites", {.depth = clear(frame.import(target))}));
        });
    }

    void record_pass(VkCommandBuffer commands, VkImageView target) const {
        const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = target,
                                              .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                              .clearValue = {.depthStencil = {1, 0}}};
        const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                        .renderArea = {{}, {target_size.width, target_size.height}},
                                        .layerCount = 1,
                                        .pDepthAttachment = &depth};
        vkCmdBeginRendering(commands, &rendering);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, plain_pipeline_);
        for (std::uint32_t index = 0; index < draws_; ++index) {
            plain_.push(commands, sprite(index, time_));
            plain_.draw(commands, 3, 1, 0, 0);
        }
        vkCmdEndRendering(commands);
    }

    const Session& session_;
    std::uint32_t draws_; ///< In each pass.
    std::uint32_t threads_;
    std::unique_ptr<Jobs> pool_;
    Gpu gpu_;
    Graphics<SpriteRoot> pipeline_;
    std::vector<Image> targets_;
    Plain plain_;
    VkPipeline plain_pipeline_;
    std::vector<VkImageView> views_;
    float time_ = 0;
};

} // namespace

void measure_draws(const Session& session) {
    for (const std::uint32_t draws : {1000U, session.quick() ? 2000U : 100'000U}) {
        Sprites sprites(session, 1, draws, 1);
        const double plain = sprites.as_plain_calls();
        const auto compare = [&](const char* how, double weft) {
            print({std::to_string(draws) + " draws, " + how, weft, plain, "plain", weft / plain, "x time",
                   at_most(1.2)});
        };
        compare("replayed", sprites.as_commands(true));
        compare("recorded afresh", sprites.as_commands(false));
        compare("in a callback", sprites.as_callbacks());
    }
}

void measure_threads(const Session& session) {
    for (const std::uint32_t draws : {session.quick() ? 320U : 8000U, session.quick() ? 1600U : 256'000U}) {
        Sprites one(session, many_passes, draws, 1);
        Sprites many(session, many_passes, draws, many_threads);
        const auto compare = [&](const char* how, double alone, double together, Target target) {
            print({std::to_string(draws) + " draws, 8 threads, " + how, together, alone, "1 thread",
                   alone / together, "x speed", target});
            return alone / together;
        };
        const double plain = compare("plain", one.as_plain_calls(), many.as_plain_calls(), {});
        const Target target = at_least(std::min(plain, 5.0));
        compare("callbacks", one.as_callbacks(), many.as_callbacks(), target);
        compare("commands", one.as_commands(false), many.as_commands(false), target);
    }
}

} // namespace weft::wide
