// Weft as a guest. It draws into the engine's image on the engine's device, calls the engine's old drawing
// code from a pass, and hands the image back.
#include "engine.hpp"
#include "roots.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

/// Weft takes the engine's lock whenever it uses the queue.
struct SharedQueue : weft::Host {
    explicit SharedQueue(std::mutex& queue_mutex) : mutex(queue_mutex) {}
    void lock(VkQueue) override { mutex.lock(); }
    void unlock(VkQueue) override { mutex.unlock(); }
    std::mutex& mutex;
};

weft::Result<> run() {
    Engine engine;
    weft::Features features = weft::required_features(); // Turn on the engine's own here too.
    engine.start({.pNext = features.chain(),
                  .enabledExtensionCount = static_cast<std::uint32_t>(features.extensions.size()),
                  .ppEnabledExtensionNames = features.extensions.data(),
                  .pEnabledFeatures = &features.core});

    SharedQueue host(engine.queue_mutex);
    const weft::ExternalDevice device{.instance = engine.instance,
                                      .physical_device = engine.physical_device,
                                      .device = engine.device,
                                      .features = features,
                                      .queues = {{{engine.queue, engine.family}}}};
    WEFT_SET(weft::Gpu gpu, weft::Gpu::adopt(device, {.device = {.host = &host}}));
    WEFT_SET(const auto sky, gpu.fullscreen<demo::SkyRoot>(demo::sky_frag));

    const weft::ImageInfo info{.format = weft::Format{Engine::format},
                               .extent = {Engine::side, Engine::side},
                               .usage = Engine::usage};
    WEFT_SET(const weft::Image image, gpu.adopt_image("screen", {.image = engine.image, .info = info}));

    weft::Frame frame = gpu.begin_frame();
    const weft::ImageRef screen = frame.import(image, {.after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
    frame.fullscreen(sky, screen, {.top = {0, 0, 1, 1}, .bottom = {1, 0, 1, 1}});
    frame.raster("overlay", {.color = {screen}}).callback([](weft::Recorder& recorder) {
        Engine::draw_overlay(recorder.command_buffer());
    });
    WEFT_SET(const weft::Fence done, gpu.submit(std::move(frame)));
    const Engine::Picture picture = engine.take_screenshot(done.semaphore(), done.value());

    std::printf("top left %08x, bottom right %08x\n", picture.front(), picture.back());
    return {};
}

int main() {
    const weft::Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
