// Squares some numbers on the GPU, and prints them.
#include "roots.h"
#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

weft::Result<> run() {
    WEFT_SET(weft::Gpu gpu, weft::Gpu::create());
    WEFT_SET(const auto square, gpu.compute<demo::SquareRoot>(demo::square_comp));
    const std::array<float, 5> numbers{1, 2, 3, 4, 5};

    weft::Frame frame = gpu.begin_frame();
    const auto squares = frame.buffer<float>("squares", numbers.size());
    frame.dispatch(square, weft::threads(numbers.size()),
                   {.numbers = frame.data(numbers), .squares = squares, .count = numbers.size()});
    const auto readback = frame.read_back(squares);
    WEFT_TRY(gpu.submit(std::move(frame)));

    WEFT_SET(const std::vector<float> values, readback.get());
    for (const float value : values) std::printf("%g\n", value);
    return {};
}

int main() {
    const weft::Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
