#include "gpu/scene.hpp"

#include <weft/ray_tracing.hpp>

namespace weft::test {
namespace {

class Rays : public Scene {
protected:
    static std::array<vec3, 3> triangle_at(float z) {
        return {{{-0.4F, -0.4F, z}, {0.4F, -0.4F, z}, {0, 0.4F, z}}};
    }
    static mat4 moved(float x, float z) { return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1}; }

    Result<RayTracing<RayRoot>> make_pipeline() {
        return ray_tracing<RayRoot>(
            gpu(), {.generate = shaders::rays_rgen,
                    .miss = {shaders::rays_rmiss},
                    .hit = {{shaders::rays_rchit},
                            {.closest_hit = shaders::rays_rchit, .intersection = shaders::rays_rint}}});
    }
    Readback<float> trace_three(Frame& f, const Structure& scene) {
        if (!pipeline_) pipeline_ = must(make_pipeline());
        const auto hits = f.buffer<float>("hits", 3);
        trace(f, pipeline_, {3}, {import(f, scene), hits});
        return f.read_back(hits);
    }
    Floats hits(Frame& f, const Structure& scene) {
        const Readback<float> readback = trace_three(f, scene);
        return run(std::move(f), readback);
    }

private:
    RayTracing<RayRoot> pipeline_;
};

TEST_F(Rays, AreBuiltAndTracedInOneFrameAndInLaterOnes) {
    const auto indices = must(gpu().create_asset("indices", std::array<std::uint16_t, 3>{2, 1, 0}));
    const Structure scene;
    {
        const Structure mesh;
        const Structure box;
        Frame f = gpu().begin_frame();
        const auto vertices = f.buffer<vec3>("vertices", 3);
        f.copy(f.data(triangle_at(2)), vertices);
        build(f, mesh, "mesh", {triangles(vertices, indices)}).on(Queue::compute);
        const Floats bounds{-0.4F, -0.4F, 6, 0.4F, 0.4F, 8};
        build(f, box, "box", {boxes(f.data(bounds).as<VkAabbPositionsKHR>())});
        build(f, scene, "scene",
              {StructureInstance{mesh, moved(0, 1), 100}, StructureInstance{box, moved(2, 0), 200, 1}});
        EXPECT_THAT(hits(f, scene), ElementsAre(103, -1, 207));
        EXPECT_GT(report().transient_bytes, Bytes{});
    }
    must(gpu().wait_idle()); // The scene alone holds its geometry now.
    Frame f = gpu().begin_frame();
    EXPECT_THAT(hits(f, scene), ElementsAre(103, -1, 207));
}

TEST_F(Rays, ARefitIsOrderedAgainstTracesOnBothSides) {
    const Structure mesh;
    const Structure scene;
    const auto place = [&](Frame& f, float z) {
        build(f, mesh, "mesh", {triangles(f.data(triangle_at(z)))}, {.refit = true});
        build(f, scene, "scene", {StructureInstance{mesh, moved(1, 0)}}, {.refit = true});
    };
    Frame first = gpu().begin_frame();
    place(first, 1);
    run(std::move(first));
    for (int frame = 2; frame < 6; ++frame) {
        Frame f = gpu().begin_frame();
        const Readback<float> before = trace_three(f, scene);
        place(f, static_cast<float>(frame));
        EXPECT_THAT(hits(f, scene), ElementsAre(-1, frame, -1));
        EXPECT_THAT(must(before.get()), ElementsAre(-1, frame - 1, -1));
    }
}

TEST_F(Rays, InstancesMayComeFromABuffer) {
    const Structure mesh;
    const Structure scene;
    Frame f = gpu().begin_frame();
    build(f, mesh, "mesh", {triangles(f.data(triangle_at(4)))});
    const std::array instance{VkAccelerationStructureInstanceKHR{
        {{{1, 0, 0, 2}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, 10, 0xFF, 0, 0, mesh.address()}};
    const auto instances = f.buffer<VkAccelerationStructureInstanceKHR>("instances");
    f.copy(f.data(bytes_of(instance)), instances.as<std::byte>());
    build(f, scene, "scene", instances);
    EXPECT_THAT(hits(f, scene), ElementsAre(-1, -1, 14));
}

TEST_F(Rays, ABuildInADroppedFrameDidNotHappen) {
    const Structure mesh;
    {
        Frame dropped = gpu().begin_frame();
        build(dropped, mesh, "mesh", {triangles(dropped.data(triangle_at(1)))});
    }
    Frame f = gpu().begin_frame();
    std::ignore = import(f, mesh);
    EXPECT_TRUE(fails(submit(f), ErrorCode::unwritten_read));
}

TEST_F(Rays, AMissingFeatureIsNamed) {
    host.adjust_features = [](Features& features) {
        for (const char* name :
             {"VK_KHR_ray_query", "VK_KHR_ray_tracing_pipeline", "VK_KHR_acceleration_structure"})
            features.remove_extension(name);
    };
    EXPECT_TRUE(fails(make_pipeline(), ErrorCode::missing_feature, {"rayTracingPipeline", "rays.rgen"}));
    Frame f = gpu().begin_frame();
    build(f, Structure(), "mesh", {triangles(f.data(triangle_at(1)))});
    EXPECT_TRUE(fails(submit(f), ErrorCode::missing_feature, {"accelerationStructure", "build mesh"}));
}

} // namespace
} // namespace weft::test
