// Prints the squares of 0 to 4, worked out on the device.
#include "squares.h"

#include "shaders.hpp"

#include <weft/weft.hpp>

#include <cstdio>

namespace {

weft::Result<std::vector<std::uint32_t>> squares() {
    WEFT_SET(weft::Gpu gpu, weft::Gpu::create());
    WEFT_SET(const auto square, gpu.compute<outside::SquaresRoot>(outside::squares_comp));
    weft::Frame frame = gpu.begin_frame();
    const auto values = frame.buffer<std::uint32_t>("squares", 5);
    frame.dispatch(square, weft::groups(5), {.squares = values});
    const auto readback = frame.read_back(values);
    WEFT_TRY(gpu.submit(std::move(frame)));
    return readback.get();
}

} // namespace

int main() {
    const auto values = squares();
    if (!values) {
        std::fprintf(stderr, "%s\n", values.error().message.c_str());
        return 1;
    }
    for (const std::uint32_t value : *values) std::printf("%u;", value);
}
