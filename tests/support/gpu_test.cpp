#include "support/gpu_test.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace weft::test {

testing::AssertionResult is_error(const Error* error, ErrorCode code,
                                  std::initializer_list<std::string_view> words) {
    if (error == nullptr) return testing::AssertionFailure() << "it succeeded";
    bool matches = error->code == code;
    for (const std::string_view word : words) matches = matches && error->message.contains(word);
    return testing::AssertionResult(matches)
           << "it failed with " << to_string(error->code) << ": " << error->message;
}

void StrictHost::validation_message(std::string_view text) {
    ADD_FAILURE() << text;
}

void StrictHost::adjust(Features& features) {
    if (adjust_features) adjust_features(features);
}

GpuTest::GpuTest() {
    // NVIDIA's driver stops loading after some thirty times, so one instance keeps it loaded throughout.
    [[maybe_unused]] static VkInstance anchor = [] {
        const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        VkInstance instance = VK_NULL_HANDLE;
        vkCreateInstance(&info, nullptr, &instance);
        return instance;
    }();
    // The layer hides this check, and warns if it is asked for in any other way.
    setenv("VK_LAYER_SYNCVAL_LOAD_OP_AFTER_STORE_OP_VALIDATION", "1", 1);
    // The layer takes time for every slot.
    options.device = {.validation = true, .sampled_slots = 1024, .storage_slots = 1024, .host = &host};
}

Gpu& GpuTest::gpu() {
    if (!gpu_) gpu_ = make_gpu();
    return *gpu_;
}

Gpu GpuTest::make_gpu() {
    Gpu made = must(Gpu::create(options));
    static std::once_flag announced;
    std::call_once(announced, [&] { std::printf("device: %s\n", made.properties().deviceName); });

    ExternalDevice device = made.vulkan();
    if (!options.device.async_queues || device.queues[1].queue != VK_NULL_HANDLE) return made;
    lenders_.push_back(std::move(made));
    device.queues.fill(device.queues[0]);
    device.allocator = VK_NULL_HANDLE;
    return must(Gpu::adopt(device, options));
}

void GpuTest::run(Frame frame) {
    must(must(gpu().submit(std::move(frame))).wait());
}

} // namespace weft::test
