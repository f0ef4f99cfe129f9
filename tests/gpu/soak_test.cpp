// Nothing grows without end. WEFT_SOAK_FRAMES makes the run longer.
#include "gpu/watched.hpp"
#include "support/allocation_counter.hpp"

#include <deque>
#include <random>

namespace weft::test {
namespace {

using Soak = Watched;

TEST_F(Soak, MemoryAndObjectsLevelOff) {
    const char* wanted = std::getenv("WEFT_SOAK_FRAMES");
    const std::size_t frames = wanted ? std::stoul(wanted) : 400;
    options.keep_unused_frames = 16;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    const auto up_to = [&](uint most) { return static_cast<uint>(1 + random() % most); };
    std::deque<Texture> textures;
    History history;

    constexpr std::array measures{"host bytes", "device bytes", "Vulkan objects", "heap slots"};
    std::array<std::array<std::int64_t, measures.size()>, 4> peaks{};
    const std::int64_t host_at_start = live_bytes();
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const uint side = up_to(32);
        textures.push_back(must(must(gpu().stream_texture("streamed", {Format::r32f, {side, side}, all_mips},
                                                          Floats(std::size_t{side} * side)))
                                    .get()));
        if (textures.size() > 20) textures.pop_front();

        Frame f = gpu().begin_frame();
        const Extent size{up_to(64), up_to(64)};
        ImageRef last = f.image("start", Format::r32f, size);
        f.fullscreen(show(), last, {textures.front().with(Sampler::nearest_clamp), ones});
        for (uint link = up_to(4); link > 0; --link) {
            const ImageRef next = f.image("link", Format::r32f, {1, 1});
            f.dispatch(halve(), groups(1), {last, next}).on(up_to(2) == 1 ? Queue::compute : Queue::graphics);
            last = next;
        }
        f.blit(last, f.history(history, "history", {Format::r32f, {up_to(2), 8}}).current);
        std::ignore = f.read_back(last);
        must(submit(f));

        const MemoryReport memory = gpu().memory();
        const std::array<std::int64_t, measures.size()> now{
            live_bytes() - host_at_start, static_cast<std::int64_t>(memory.device_bytes.count),
            live_objects(), memory.heap_slots};
        auto& peak = peaks[frame * peaks.size() / frames];
        std::ranges::transform(peak, now, peak.begin(), std::ranges::max);
    }
    for (std::size_t measure = 0; measure < measures.size(); ++measure) {
        if (wanted)
            std::cout << measures[measure] << ", by quarter: " << peaks[0][measure] << ' '
                      << peaks[1][measure] << ' ' << peaks[2][measure] << ' ' << peaks[3][measure] << '\n';
        EXPECT_LE(peaks[3][measure], peaks[1][measure] + peaks[1][measure] / 4) << measures[measure];
    }
}

} // namespace
} // namespace weft::test
