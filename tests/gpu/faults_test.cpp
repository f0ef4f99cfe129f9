// Every call that can fail does, in turn.
#include "gpu/watched.hpp"
#include "gpu/workload.hpp"

namespace weft::test {
namespace {

class Faults : public Watched {
protected:
    void TearDown() override { intercept(nullptr); }

    /// The workload adopts the fixture's device, which is far quicker than making one each time.
    Result<Gpu> adopt() {
        ExternalDevice device = gpu().vulkan();
        device.allocator = VK_NULL_HANDLE;
        device.features.fault = {}; // The real device is not lost, so it must not be asked why.
        return Gpu::adopt(device, options);
    }

    /// From call number `index` of those that submit or wait, the device is lost. Returns whether it got
    /// there.
    const bool& lose_device_at(int index) {
        lost_ = false;
        intercept([this, index, device = gpu().vulkan().device, count = 0](std::string_view name) mutable {
            if (name != "vkQueueSubmit2" && name != "vkWaitSemaphores" &&
                (!lost_ || name != "vkGetSemaphoreCounterValue"))
                return VK_SUCCESS;
            if (!lost_ && count++ < index) return VK_SUCCESS;
            vkDeviceWaitIdle(device); // The real one must stop too, or its objects could not be destroyed.
            lost_ = true;
            return VK_ERROR_DEVICE_LOST;
        });
        return lost_;
    }

    /// Call number `index` of those that allocate or create runs out of memory. `name` becomes its name.
    static void run_out_at(int index, std::string& name) {
        name.clear();
        intercept([index, &name, count = 0](std::string_view called) mutable {
            constexpr std::array prefixes{"vkCreate", "vkAllocate", "vkBind",      "vkMap",
                                          "vkBegin",  "vkEnd",      "vkEnumerate", "vkQueueSubmit"};
            if (std::ranges::none_of(prefixes,
                                     [&](const char* prefix) { return called.starts_with(prefix); }) ||
                count++ != index)
                return VK_SUCCESS;
            name = called;
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        });
    }

private:
    bool lost_ = false;
};

TEST_F(Faults, StartingFailsCleanly) {
    std::string failed = "none yet";
    for (int index = 0; !failed.empty() && failed != "vkCreateDescriptorSetLayout"; ++index) {
        run_out_at(index, failed);
        EXPECT_TRUE(fails(Gpu::create(options), ErrorCode::out_of_memory)) << failed;
        ASSERT_EQ(live_objects(), 0) << failed;
    }
}

TEST_F(Faults, AfterRunningOutOfMemoryTheNextTryWorks) {
    must(gpu().wait_idle());
    const std::int64_t objects = live_objects();
    std::string failed = "none yet";
    int errors = 0;
    const Attempt try_twice = [&](const auto& step) {
        const Result<> first = step();
        if (first) return true;
        ++errors;
        EXPECT_TRUE(fails(first, ErrorCode::out_of_memory)) << failed;
        const Result<> second = step();
        EXPECT_TRUE(second) << "after " << failed << ": " << second.error().message;
        return second.has_value();
    };
    for (int index = 0; !failed.empty(); ++index) {
        run_out_at(index, failed);
        ASSERT_TRUE(run_workload([&] { return adopt(); }, try_twice)) << failed;
        ASSERT_EQ(live_objects(), objects) << failed;
    }
    EXPECT_GT(errors, 100); // The rest are made good on the spot, from another block of memory or by a retry.
}

TEST_F(Faults, ALostDeviceIsAnErrorAtEverySubmitAndWait) {
    must(gpu().wait_idle());
    const std::int64_t objects = live_objects();
    int errors = 0;
    const Attempt stop_at_loss = [&](const auto& step) {
        const Result<> first = step();
        if (first) return true;
        ++errors;
        EXPECT_TRUE(fails(first, ErrorCode::device_lost));
        EXPECT_TRUE(fails(step(), ErrorCode::device_lost));
        return false;
    };
    for (int index = 0;; ++index) {
        const bool& lost = lose_device_at(index);
        run_workload([&] { return adopt(); }, stop_at_loss);
        ASSERT_EQ(live_objects(), objects) << index;
        if (!lost) break;
    }
    EXPECT_GT(errors, 12);
}

TEST_F(Faults, InCheckedModeALossNamesThePassesAndTheDriversReport) {
    options.device.check_seed = 1;
    ExternalDevice device = gpu().vulkan();
    device.features.fault.deviceFault = VK_TRUE;
    WEFT_REPLACE(vkGetDeviceFaultInfoEXT,
                 [](VkDevice, VkDeviceFaultCountsEXT* counts, VkDeviceFaultInfoEXT* info) {
                     counts->addressInfoCount = 1;
                     if (info == nullptr) return VK_SUCCESS;
                     std::ranges::copy("page fault", info->description);
                     info->pAddressInfos[0] = {VK_DEVICE_FAULT_ADDRESS_TYPE_WRITE_INVALID_EXT, 0xBAD0};
                     return VK_SUCCESS;
                 });
    Gpu doomed = must(Gpu::adopt(device, options));
    must(doomed.wait_idle());
    // The GPU seems to die in the second pass: nothing that is recorded after its callback gets done.
    static bool dead = false;
    dead = false;
    WEFT_REPLACE(vkCmdFillBuffer, [](VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                     VkDeviceSize size, std::uint32_t word) {
        if (!dead) WEFT_REAL(vkCmdFillBuffer)(commands, buffer, offset, size, word);
    });
    Frame f = doomed.begin_frame();
    const auto word = f.zeroed<uint>("word");
    f.callback("culprit", [](Recorder&) { dead = true; }).updates(word);
    f.callback("bystander", [](Recorder&) {}).updates(word).keep();
    lose_device_at(1);
    EXPECT_TRUE(fails(doomed.submit(std::move(f)), ErrorCode::device_lost,
                      {"in flight: 'culprit';", "page fault", "invalid write at 0xbad0"}));
}

} // namespace
} // namespace weft::test
