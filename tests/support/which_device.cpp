// Names the device that the tests will take.
#include <weft/gpu.hpp>

#include <cstdio>

int main() {
    const auto gpu = weft::Gpu::create();
    std::printf("device: %s\n", gpu ? gpu->properties().deviceName : gpu.error().message.c_str());
}
