// The CPU time of a whole frame, from `begin_frame` to `submit`, that draws 10,000 glyphs of unchanged text.
#include <weft/gpu.hpp>
#include <weft/text.hpp>

#include <benchmark/benchmark.h>

#include <random>

namespace weft {
namespace {

constexpr int columns = 100;
constexpr int rows = 100;
constexpr float cell = 10;
constexpr Extent screen{1024, 1024};

/// Letters that form no ligatures, so each is one glyph.
std::string random_page() {
    constexpr std::string_view letters = "abcdeghjkmnopqrstuvwxyzABCDEFGHJKLNOPQRSTUVXYZ0123456789";
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): every run is the same.
    std::string page(std::size_t{columns} * rows, ' ');
    for (char& letter : page) letter = letters[random() % letters.size()];
    return page;
}

std::vector<Label> cut_into_labels(std::string_view page, int length) {
    std::vector<Label> labels;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; column += length)
            labels.push_back({page.substr(row * columns + column, length),
                              {static_cast<float>(column) * cell, static_cast<float>(row) * cell},
                              {.size = cell}});
    return labels;
}

Result<> draw_frames(benchmark::State& state) {
    WEFT_SET(Gpu gpu, Gpu::create());
    Fonts fonts;
    WEFT_TRY(fonts.add(WEFT_FONT));
    WEFT_SET(TextRenderer text, TextRenderer::create(gpu, std::move(fonts)));
    WEFT_SET(const Image target, gpu.create_image("target", {Format::rgba8_srgb, screen}));
    const std::string page = random_page();
    const std::vector<Label> labels = cut_into_labels(page, static_cast<int>(state.range()));

    const auto draw_frame = [&] {
        Frame frame = gpu.begin_frame();
        text.draw(frame, clear(frame.import(target)), labels);
        return gpu.submit(std::move(frame));
    };
    for (int warm_up = 0; warm_up < 8; ++warm_up) WEFT_TRY(draw_frame());
    for ([[maybe_unused]] const auto iteration : state) WEFT_TRY(draw_frame());
    return {};
}

void unchanged_text(benchmark::State& state) {
    if (const Result<> drawn = draw_frames(state); !drawn) state.SkipWithError(drawn.error().message);
}

// The CPU column is this thread's time, so it leaves out waiting for the device.
BENCHMARK(unchanged_text)
    ->ArgName("label_length")
    ->Arg(100)
    ->Arg(10)
    ->Iterations(200)
    ->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace weft

BENCHMARK_MAIN();
