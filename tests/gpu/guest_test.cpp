// Weft inside someone else's engine: their device, their images, their pipelines and their threads.
#include "gpu/scene.hpp"

#include <mutex>
#include <set>
#include <thread>

namespace weft::test {
namespace {

class Callbacks : public Scene {
protected:
    /// A pipeline with a layout, a descriptor set and push constants of its own.
    struct Multiplier {
        explicit Multiplier(VkDevice owner) : device(owner) {
            const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                       VK_SHADER_STAGE_COMPUTE_BIT};
            const VkDescriptorSetLayoutCreateInfo set_info{
                VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding};
            vkCreateDescriptorSetLayout(device, &set_info, nullptr, &set_layout);
            const VkPushConstantRange push{VK_SHADER_STAGE_COMPUTE_BIT, 0, 4};
            const VkPipelineLayoutCreateInfo layout_info{
                VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &push};
            vkCreatePipelineLayout(device, &layout_info, nullptr, &layout);
            const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1};
            const VkDescriptorPoolCreateInfo pool_info{
                VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
            vkCreateDescriptorPool(device, &pool_info, nullptr, &pool);
            const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                         nullptr, pool, 1, &set_layout};
            vkAllocateDescriptorSets(device, &allocation, &set);

            const auto code = shaders::own_descriptor_comp.code;
            const VkShaderModuleCreateInfo module_info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr,
                                                       0, code.size_bytes(), code.data()};
            VkShaderModule module = VK_NULL_HANDLE;
            vkCreateShaderModule(device, &module_info, nullptr, &module);
            const VkComputePipelineCreateInfo info{
                .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                          VK_SHADER_STAGE_COMPUTE_BIT, module, "main"},
                .layout = layout};
            vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
            vkDestroyShaderModule(device, module, nullptr);
        }
        Multiplier(const Multiplier&) = delete;
        ~Multiplier() {
            vkDestroyPipeline(device, pipeline, nullptr);
            vkDestroyDescriptorPool(device, pool, nullptr);
            vkDestroyPipelineLayout(device, layout, nullptr);
            vkDestroyDescriptorSetLayout(device, set_layout, nullptr);
        }

        void record(VkCommandBuffer commands, const BufferLocation& values, uint factor) const {
            const VkDescriptorBufferInfo buffer{values.buffer, values.range.offset.count,
                                                values.range.size.count};
            const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                             .dstSet = set,
                                             .descriptorCount = 1,
                                             .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                             .pBufferInfo = &buffer};
            vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
            vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, 4, &factor);
            vkCmdDispatch(commands, static_cast<uint>(values.range.size.count / 4), 1, 1);
        }

        VkDevice device;
        VkDescriptorSetLayout set_layout{};
        VkPipelineLayout layout{};
        VkDescriptorPool pool{};
        VkDescriptorSet set{};
        VkPipeline pipeline{};
    };
};

TEST_F(Callbacks, TheirOwnPipelinesDoNotUpsetWefts) {
    const Multiplier multiplier(gpu().vulkan().device);
    Frame f = gpu().begin_frame();
    const auto values = counting(f, "values", 3);
    f.dispatch(add(), groups(3), {values, 1});
    f.callback("multiply", [&](Recorder& r) {
         multiplier.record(r.command_buffer(), r.buffer(values), 10);
     }).updates(values);
    f.dispatch(add(), groups(3), {values, 1});
    EXPECT_THAT(result_of(f, values), ElementsAre(11, 21, 31));
}

TEST_F(Callbacks, RecordRawCommandsAndWeftsPipelines) {
    const auto pipeline = quad();
    Frame f = gpu().begin_frame();
    const ImageRef source = f.image("source", Format::r32f, {1, 1});
    const auto clear_by_hand = [&](Recorder& r) {
        const VkClearColorValue five{{5}};
        const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        vkCmdClearColorImage(r.command_buffer(), r.image(source), VK_IMAGE_LAYOUT_GENERAL, &five, 1, &all);
    };
    f.callback("clear", clear_by_hand, PassKind::transfer).uses(source, Access::transfer, Effect::overwrite);
    const ImageRef target = f.image("target", Format::r32f, {3, 1});
    f.raster("mixed", {.color = {clear(target)}})
        .draw(pipeline, vertices(6), {everywhere, grey(1)})
        .callback([&](Recorder& r) {
            r.bind(show(), {source.with(Sampler::nearest_clamp), ones});
            const VkRect2D middle{{1, 0}, {1, 1}};
            vkCmdSetScissor(r.command_buffer(), 0, 1, &middle);
            vkCmdDraw(r.command_buffer(), 3, 1, 0, 0);
        })
        .draw(pipeline, vertices(6), {{0.4F, -1, 1, 1}, grey(2)})
        .reads(source);
    EXPECT_THAT(result_of<float>(f, target), ElementsAre(1, 5, 2));
}

TEST_F(Callbacks, DrawWithWeftsPipelines) {
    const auto asset = must(gpu().create_asset("indices", Words{0, 1, 2, 3, 4, 5}));
    const auto adding = quad({.blend = additive_blend});
    Frame f = gpu().begin_frame();
    const ImageRef target = f.image("target", Format::r32f, {2, 2});
    const auto computed = counting(f, "computed", 6);
    const auto record = [&](Recorder& r) {
        r.draw(quad(), vertices(6), {everywhere, grey(1)});
        r.draw(adding, {.indices = asset}, {everywhere, grey(10)});
        r.draw(adding, {.indices = computed}, {everywhere, grey(100)});
        // More roots than one chunk holds.
        for (int draw = 0; draw < 300; ++draw) r.draw(adding, vertices(6), {everywhere, grey(1000)});
    };
    f.raster("draws", {.color = {clear(target, {5})}})
        .callback(record)
        .uses(computed, Access::index, Effect::read);
    EXPECT_THAT(result_of<float>(f, target), Each(300'111));
}

TEST_F(Callbacks, GetOnlyWhatTheirPassDeclares) {
    const auto attempt = [&](auto&& use) {
        Frame f = gpu().begin_frame();
        const auto values = counting(f, "values", 4);
        f.callback("greedy", [&](Recorder& r) { use(r, values); }).reads(values.slice(0, 2)).keep();
        return submit(f);
    };
    must(attempt([](Recorder& r, BufferRef<uint> values) {
        EXPECT_EQ(r.buffer(values.slice(1, 1)).range.offset, Bytes{4});
    }));
    EXPECT_TRUE(fails(attempt([](Recorder& r, BufferRef<uint> values) {
                          EXPECT_EQ(r.buffer(values).buffer, VK_NULL_HANDLE);
                      }),
                      ErrorCode::undeclared_use, {"pass 'greedy'", "'values'"}));
    EXPECT_TRUE(fails(attempt([&](Recorder& r, BufferRef<uint> values) {
                          r.dispatch(add(), groups(1), {values.slice(0, 2)});
                      }),
                      ErrorCode::undeclared_use));
}

TEST_F(Callbacks, AFailureLeaksNothingAndTheNextFrameIsRight) {
    const auto token = std::make_shared<int>();
    const auto frame_with = [&](auto callback) {
        Frame f = gpu().begin_frame();
        const auto values = counting(f, "values", 2);
        f.raster("fragile", {.color = {clear(f.image("target", Format::r8, {1, 1}))}})
            .callback([token, callback](Recorder&) { return callback(); })
            .keep();
        const auto readback = f.read_back(values);
        return submit(f).and_then([&](const Fence&) { return readback.get(); });
    };
    EXPECT_TRUE(fails(
        frame_with([]() -> Result<> { return std::unexpected(Error{ErrorCode::file_access, "no mesh"}); }),
        ErrorCode::file_access, {"pass 'fragile'", "no mesh"}));
    EXPECT_TRUE(fails(frame_with([] { throw std::runtime_error("no luck"); }), ErrorCode::callback_failed,
                      {"no luck"}));
    EXPECT_THAT(must(frame_with([] {})), ElementsAre(0, 1));
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Callbacks, RecordInParallelOnTheThreadsOfAJobSystem) {
    const auto jobs = make_thread_pool(4);
    options.jobs = jobs.get();
    Gpu own = make_gpu();
    const auto mixer = must(own.compute<MixRoot>(shaders::mix_comp));
    std::mutex mutex;
    std::set<std::thread::id> threads;
    for (uint frame = 0; frame < 6; ++frame) {
        Frame f = own.begin_frame();
        auto last = f.buffer<uint>("link");
        f.copy(f.data(Words{frame}), last);
        for (int link = 0; link < 16; ++link) {
            const auto next = f.buffer<uint>("link");
            const auto record = [&, last, next](Recorder& r) {
                r.dispatch(mixer, groups(1), {.b = last, .to = next.slice(0, 1)});
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
                const std::scoped_lock lock(mutex);
                threads.insert(std::this_thread::get_id());
            };
            f.callback("link", record).reads(last).writes(next);
            last = next;
        }
        const auto readback = f.read_back(last);
        must(own.submit(std::move(f)));
        EXPECT_THAT(must(readback.get()), ElementsAre(frame));
    }
    EXPECT_GT(threads.size(), 1U);
}

class Guest : public Scene {
protected:
    /// The application's own device, with nothing but what Weft requires.
    void SetUp() override {
        application = gpu().vulkan();
        const Features usable = must(usable_features(application.instance, application.physical_device));
        EXPECT_TRUE(usable.vulkan12.bufferDeviceAddress);
        application.features = required_features();
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            nullptr,
                                            0,
                                            application.queues[0].family,
                                            1,
                                            &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = application.features.chain(),
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue};
        ASSERT_EQ(vkCreateDevice(application.physical_device, &info, nullptr, &application.device),
                  VK_SUCCESS);
        application.allocator = VK_NULL_HANDLE;
        application.queues = {application.queues[0]};
        vkGetDeviceQueue(application.device, queue.queueFamilyIndex, 0, &application.queues[0].queue);
    }
    // The layer objects if anything of Weft's is left, or if Weft destroyed the device.
    void TearDown() override { vkDestroyDevice(application.device, nullptr); }

    ExternalDevice application;
};

TEST_F(Guest, RunsOnTheLeastFeaturesUnderTheApplicationsLock) {
    struct Locks : StrictHost {
        void lock(VkQueue) override { held += 1, ++taken; }
        void unlock(VkQueue) override { held -= 1; }
        int held = 0;
        int taken = 0;
    } locks;
    options.device.host = &locks;
    Gpu guest = must(Gpu::adopt(application, options));
    Frame f = guest.begin_frame();
    const ImageRef source = f.image("source", Format::rgba8, {1, 1});
    const ImageRef target = f.image("target", Format::rgba8, {1, 1});
    f.dispatch(must(guest.compute<PaintRoot>(shaders::paint_comp)), groups(1), {source, ones})
        .on(Queue::compute);
    f.fullscreen(must(guest.fullscreen<ShowRoot>(shaders::show_frag)), target, {source, {1, 0, 0, 1}});
    const auto pixel = f.read_back<uint>(target);
    must(guest.submit(std::move(f)));
    EXPECT_THAT(must(pixel.get()), ElementsAre(0xFF0000FF));
    EXPECT_GT(locks.taken, 0);
    EXPECT_EQ(locks.held, 0);
}

TEST_F(Guest, ADeviceWithTooLittleIsRefused) {
    ExternalDevice lacking = application;
    lacking.features.vulkan13.synchronization2 = VK_FALSE;
    EXPECT_TRUE(fails(Gpu::adopt(lacking), ErrorCode::missing_feature, {"synchronization2"}));
}

TEST_F(Guest, AnImageIsLeftInTheLayoutAskedForAndNotDestroyed) {
    // A second guest stands in for the application: it owns the image and the allocator.
    const Gpu owner = must(Gpu::adopt(application, options));
    const Image theirs = must(owner.create_image("theirs", {Format::r32f, {2, 1}}));
    const auto their_buffer = must(owner.create_buffer<float>("their buffer", 2, MemoryKind::readback));
    must(owner.wait_idle());
    {
        Gpu guest = must(Gpu::adopt(owner.vulkan(), options));
        const Image image =
            must(guest.adopt_image("screen", {theirs.vk(), theirs.info(), VK_IMAGE_LAYOUT_GENERAL}));
        Frame first = guest.begin_frame();
        first.clear(first.import(image, {.before = VK_IMAGE_LAYOUT_UNDEFINED,
                                         .after = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}),
                    {.color = {1}});
        must(guest.submit(std::move(first)));
        EXPECT_EQ(image.layout(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        must(guest.upload(image, Floats{2}, {.offset = {1}}));

        Frame second = guest.begin_frame();
        const auto buffer = must(guest.adopt_buffer<float>(
            "buffer", {their_buffer.vk(), Bytes{8}, VK_BUFFER_USAGE_TRANSFER_DST_BIT}));
        second.copy(second.import(image, {.after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL}),
                    second.import(buffer));
        must(guest.submit(std::move(second)));
    }
    EXPECT_EQ(must(their_buffer.map())[1], 2);
    must(must(owner.run([&](VkCommandBuffer commands) {
             const VkBufferImageCopy first_texel{4,  0,        0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                                 {}, {1, 1, 1}};
             vkCmdCopyImageToBuffer(commands, theirs.vk(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                    their_buffer.vk(), 1, &first_texel);
         })).wait());
    EXPECT_EQ(must(their_buffer.map())[1], 1);
}

} // namespace
} // namespace weft::test
