// Draws small pictures with the sample renderer, and looks at their pixels.
#include "renderer/renderer.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu_test.hpp"

#include <numeric>

namespace weft::app {
namespace {

using glm::vec2;
using glm::vec3;
using test::must;

/// Odd sides, so that every mip chain has rows left over.
constexpr Extent small{93, 61};
constexpr Camera head_on{.target = {0, 0.5, 0}, .distance = 2.4F};
constexpr Effects plain{.shadows = false,
                        .ambient_occlusion = false,
                        .antialiasing = false,
                        .auto_exposure = false,
                        .bloom = false};

/// An upright rectangle that faces +z, unless its corners are given from right to left.
void add_panel(Scene& scene, vec2 low, vec2 high, float z, const Material& material) {
    const auto first = static_cast<std::uint32_t>(scene.vertices.size());
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)})
        scene.vertices.push_back(
            {.position = {glm::mix(low, high, corner), z}, .uv = {corner.x, 1 - corner.y}});
    for (const std::uint32_t index : {0, 1, 2, 0, 2, 3}) scene.indices.push_back(first + index);
    scene.end_mesh(scene.add_material(material));
}

Scene one_panel(const Material& material, const Picture& picture = {}) {
    Scene scene{.pictures = {picture}};
    add_panel(scene, {-0.5, 0}, {0.5, 1}, 0, material);
    return scene;
}

struct Shot {
    Picture picture{};
    std::uint32_t objects_drawn = 0;

    /// The pixel that shows a point of the world.
    [[nodiscard]] glm::ivec3 at(vec3 point, const Camera& camera = head_on) const {
        const glm::vec4 clip = camera.world_to_clip(picture.extent) * glm::vec4(point, 1);
        return pixel((vec2(clip) / clip.w * 0.5F + 0.5F) * vec2(picture.extent.width, picture.extent.height));
    }
    [[nodiscard]] glm::ivec3 pixel(glm::uvec2 where) const {
        const std::size_t index = 4UZ * (where.y * picture.extent.width + where.x);
        return {picture.rgba.at(index), picture.rgba.at(index + 1), picture.rgba.at(index + 2)};
    }
};

/// The channel that is clearly the strongest: 'r', 'g' or 'b'; or '-'.
char hue(glm::ivec3 color) {
    for (int channel = 0; channel < 3; ++channel)
        if (color[channel] > 60 + std::max(color[(channel + 1) % 3], color[(channel + 2) % 3]))
            return "rgb"[channel];
    return '-';
}

int largest_difference(const Picture& one, const Picture& other) {
    int largest = one.extent == other.extent ? 0 : 255;
    for (std::size_t index = 0; index < one.rgba.size() && index < other.rgba.size(); ++index)
        largest = std::max(largest, std::abs(one.rgba[index] - other.rgba[index]));
    return largest;
}

/// A renderer with a scene.
class Studio {
public:
    Studio(Gpu& gpu, const Scene& scene)
        : gpu_(gpu), scene_(must(GpuScene::upload(gpu, scene))), renderer_(must(Renderer::create(gpu))) {}

    Shot shoot(const Camera& camera, const Effects& effects = {},
               const ImageInfo& info = {Format::rgba8_srgb, small}) {
        Frame frame = gpu_.begin_frame();
        const ImageRef target = frame.image("target", info);
        std::vector<Readback<IndexedDrawArguments>> phases;
        for (const auto draws : draw(frame, camera, effects, target).draws)
            if (draws) phases.push_back(frame.read_back(draws));
        const auto texels = frame.read_back<std::uint8_t>(target);
        must(gpu_.submit(std::move(frame)));

        Shot shot{{info.extent, must(texels.get())}};
        for (const auto& phase : phases)
            for (const IndexedDrawArguments& draw : must(phase.get())) shot.objects_drawn += draw.instances;
        return shot;
    }

    Rendered draw(Frame& frame, const Camera& camera, const Effects& effects, ImageRef target) {
        return renderer_.draw(frame, scene_, camera, effects, target);
    }
    void reset() { renderer_.reset(); }

private:
    Gpu& gpu_;
    GpuScene scene_;
    Renderer renderer_;
};

using Rendering = test::GpuTest;

TEST_F(Rendering, ATextureIsTheRightWayUpInItsOwnColours) {
    const Picture corners{{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255}};
    Studio studio(gpu(), one_panel({.color_map = {.picture = 0, .magnify = Filter::nearest}}, corners));
    const Shot shot = studio.shoot(head_on);
    EXPECT_EQ(hue(shot.pixel({35, 18})), 'r');
    EXPECT_EQ(hue(shot.pixel({58, 18})), 'g');
    EXPECT_EQ(hue(shot.pixel({35, 43})), 'b');
    EXPECT_LT(shot.pixel({58, 43}).g, 60);
}

TEST_F(Rendering, MaterialsShowOrHideWhatIsBehindThem) {
    const glm::vec4 red(1, 0, 0, 1);
    const glm::vec4 faint_red(1, 0, 0, 0.4);
    Scene scene = one_panel({.color = {0, 0, 1, 1}});
    add_panel(scene, {-0.45, 0.55}, {-0.2, 0.9}, 0.1F, {.color = faint_red});
    add_panel(scene, {-0.12, 0.55}, {0.12, 0.9}, 0.1F, {.color = faint_red, .alpha = Alpha::mask});
    add_panel(scene, {0.2, 0.55}, {0.45, 0.9}, 0.1F, {.color = faint_red, .alpha = Alpha::blend});
    add_panel(scene, {-0.2, 0.1}, {-0.45, 0.45}, 0.1F, {.color = red});
    add_panel(scene, {0.12, 0.1}, {-0.12, 0.45}, 0.1F, {.color = red, .double_sided = true});
    add_panel(scene, {0.2, 0.1}, {0.45, 0.45}, 0.1F, {.color = {0, 0, 0, 1}, .emission = {0, 1, 0}});
    const Shot shot = Studio(gpu(), scene).shoot(head_on, plain);

    EXPECT_EQ(hue(shot.at({-0.32, 0.7, 0.1})), 'r') << "opaque ignores alpha";
    EXPECT_EQ(hue(shot.at({0, 0.7, 0.1})), 'b') << "masked out";
    const glm::ivec3 blended = shot.at({0.32, 0.7, 0.1});
    EXPECT_GT(std::min(blended.r, blended.b), blended.g + 60);
    EXPECT_EQ(hue(shot.at({-0.32, 0.3, 0.1})), 'b') << "a back face";
    EXPECT_EQ(hue(shot.at({0, 0.3, 0.1})), 'r') << "double-sided";
    EXPECT_EQ(hue(shot.at({0.32, 0.3, 0.1})), 'g') << "emissive";
}

TEST_F(Rendering, ANormalMapTurnsTheSurfaceTowardsTheSunOrAway) {
    // Left, right; up, down. The sun is up and to the left.
    const Picture tilts{{2, 2},
                        {38, 128, 218, 255, 218, 128, 218, 255, 128, 218, 218, 255, 128, 38, 218, 255}};
    const Material grey{.color = {0.3, 0.3, 0.3, 1},
                        .roughness = 1,
                        .normal_map = {.picture = 0, .magnify = Filter::nearest}};
    const Shot shot = Studio(gpu(), one_panel(grey, tilts)).shoot(head_on, plain);
    EXPECT_GT(shot.at({-0.25, 0.75, 0}).r, shot.at({0.25, 0.75, 0}).r + 30);
    EXPECT_GT(shot.at({-0.25, 0.25, 0}).r, shot.at({0.25, 0.25, 0}).r + 30);
}

TEST_F(Rendering, ShadowsAndOcclusionDarkenOnlyWhereTheyShould) {
    Scene scene = one_panel({.double_sided = true});
    add_ground(scene);
    Studio studio(gpu(), scene);
    const Camera behind{.distance = 4, .yaw = 3, .pitch = 0.9F};
    Effects effects = plain;
    const Shot unshaded = studio.shoot(behind, effects);
    effects.shadows = true;
    const Shot shadowed = studio.shoot(behind, effects);
    effects.ambient_occlusion = true;
    const Shot occluded = studio.shoot(behind, effects);

    const auto blue = [&](const Shot& shot, vec3 point) { return shot.at(point, behind).b; };
    const vec3 in_shadow(0.4, 0, -0.5);
    const vec3 in_corner(0.2, 0, -0.04);
    const vec3 in_the_open(-0.8, 0, -0.5);
    EXPECT_LT(blue(shadowed, in_shadow), blue(unshaded, in_shadow) - 30);
    EXPECT_LT(blue(occluded, in_corner), blue(shadowed, in_corner) - 5);
    EXPECT_NEAR(blue(occluded, in_the_open), blue(unshaded, in_the_open), 1);
}

TEST_F(Rendering, CullingDrawsLessAndChangesNoPixel) {
    Scene scene = one_panel({.color = {1, 0, 0, 1}, .double_sided = true});
    add_panel(scene, {-0.1, 0.1}, {0.1, 0.3}, -0.2F, {.color = {0, 1, 0, 1}, .double_sided = true});
    must(scatter(scene, 3000));
    add_ground(scene);
    Studio everything(gpu(), scene);
    Studio in_view(gpu(), scene);
    Studio unhidden(gpu(), scene);

    // The first frame has no history, and each turn uncovers objects that the last frame hid.
    std::array<Shot, 3> shots;
    for (const float yaw : {0.0F, 0.3F, 2.0F, 2.0F}) {
        const Camera camera{.target = {0, 0.4, 0}, .distance = 1.2F, .yaw = yaw, .pitch = 0.1F};
        shots = {everything.shoot(camera, {.frustum_culling = false, .occlusion_culling = false}),
                 in_view.shoot(camera, {.occlusion_culling = false}), unhidden.shoot(camera)};
        EXPECT_EQ(largest_difference(shots[0].picture, shots[1].picture), 0) << yaw;
        EXPECT_EQ(largest_difference(shots[0].picture, shots[2].picture), 0) << yaw;
    }
    EXPECT_EQ(shots[0].objects_drawn, 6001);
    EXPECT_LT(shots[1].objects_drawn, shots[0].objects_drawn / 10);
    EXPECT_LT(shots[2].objects_drawn, shots[1].objects_drawn * 3 / 4);
}

TEST_F(Rendering, ThePictureDoesNotDependOnThePlan) {
    const Scene scene = must(stage_scene({}));
    Studio studio(gpu(), scene);
    const auto picture = [&](const PlanOptions& options) {
        gpu().settings().plan = options;
        studio.reset();
        Camera camera = frame_scene(scene, small);
        studio.shoot(camera);
        camera.yaw += 0.1F;
        return studio.shoot(camera).picture;
    };
    const Picture unaliased = picture({.alias = false});
    for (const Goal goal : {Goal::balanced, Goal::fastest, Goal::smallest, Goal::declared}) {
        EXPECT_EQ(largest_difference(picture({.goal = goal}), unaliased), 0);
        EXPECT_LT(gpu().last_frame().transient_bytes, gpu().last_frame().unaliased_bytes);
    }
    EXPECT_EQ(largest_difference(picture({.shuffle_seed = 1}), unaliased), 0);
    EXPECT_GT(gpu().last_frame().passes, 30);
}

TEST_F(Rendering, TheTargetMayChangeItsSizeAndFormat) {
    Studio studio(gpu(), one_panel({.color = {0.8, 0.1, 0.02, 1}}));
    for (const Extent extent : {Extent{1, 1}, Extent{2, 70}, Extent{130, 3}}) {
        const Shot shot = studio.shoot(head_on, {}, {Format::rgba8_srgb, extent});
        EXPECT_EQ(hue(shot.pixel({extent.width / 2, extent.height / 2})), 'r') << extent.width;
    }
    EXPECT_LE(largest_difference(studio.shoot(head_on, plain, {Format::rgba8, small}).picture,
                                 studio.shoot(head_on, plain).picture),
              1);
}

TEST_F(Rendering, FramesOfARestingCameraSmoothEdges) {
    Studio studio(gpu(), one_panel({.color = {0, 0, 0, 1}}));
    const auto shades_on_edge = [](const Shot& shot) {
        int count = 0;
        for (std::uint32_t x = 0; x < small.width; ++x)
            count += shot.pixel({x, 30}).b > 70 && shot.pixel({x, 30}).b < shot.pixel({2, 30}).b - 25;
        return count;
    };
    Effects effects = plain;
    EXPECT_EQ(shades_on_edge(studio.shoot(head_on, effects)), 0);
    effects.antialiasing = true;
    for (int frame = 0; frame < 7; ++frame) studio.shoot(head_on, effects);
    EXPECT_EQ(shades_on_edge(studio.shoot(head_on, effects)), 2);
}

TEST_F(Rendering, EdgesStaySmoothWhileTheCameraMoves) {
    Studio studio(gpu(), one_panel({.color = {0, 0, 0, 1}}));
    Effects smoothing = plain;
    smoothing.antialiasing = true;
    Camera camera{.target = {0, 0.5, 0}, .distance = 3, .pitch = 0.4F};
    const auto after = [&](int frames, float turn) {
        Shot shot;
        for (int frame = 0; frame < frames; ++frame) {
            camera.yaw += turn;
            shot = studio.shoot(camera, smoothing);
        }
        return shot.picture;
    };
    const Picture moving = after(20, 0.03F);
    studio.reset();
    const Picture resting = after(16, 0);
    const auto error = [&](const Picture& picture) {
        return std::inner_product(picture.rgba.begin(), picture.rgba.end(), resting.rgba.begin(), 0,
                                  std::plus(),
                                  [](int one, int other) { return (one - other) * (one - other); });
    };
    EXPECT_LT(error(moving), error(studio.shoot(camera, plain).picture) / 2);
}

TEST_F(Rendering, ExposureAdaptsGradually) {
    Studio studio(gpu(), one_panel({.color = {0, 0, 0, 1}, .emission = {4, 4, 4}}));
    Effects effects = plain;
    effects.auto_exposure = true;
    Camera close = head_on;
    close.distance = 0.5F;
    studio.shoot(head_on, effects);
    const int dazzled = studio.shoot(close, effects).pixel({46, 30}).g;
    studio.reset();
    EXPECT_GT(dazzled, studio.shoot(close, effects).pixel({46, 30}).g + 10);
}

TEST_F(Rendering, AMovingCameraReplaysEveryPassAndAllocatesNothing) {
    Scene scene = one_panel({.color = {1, 1, 1, 0.5}, .alpha = Alpha::blend});
    add_ground(scene);
    // The validation layer allocates in every call, so the count comes from a second run without it.
    for (const bool validation : {true, false}) {
        options.device.validation = validation;
        Gpu device = make_gpu();
        Studio studio(device, scene);
        const Image target = must(device.create_image("target", {Format::rgba8_srgb, small}));
        Camera camera = head_on;
        const auto allocations_in = [&](int frames) {
            const std::uint64_t before = test::allocations();
            for (int index = 0; index < frames; ++index) {
                camera.yaw += 0.2F;
                Frame frame = device.begin_frame();
                studio.draw(frame, camera, {}, frame.import(target));
                must(device.submit(std::move(frame)));
            }
            return test::allocations() - before;
        };
        EXPECT_GT(allocations_in(8), 0);
        const std::uint64_t steady = allocations_in(4);
        EXPECT_EQ(validation ? 0 : steady, 0);
        EXPECT_TRUE(device.last_frame().plan_was_cached);
        EXPECT_EQ(device.last_frame().recorded_passes, 0);
    }
}

} // namespace
} // namespace weft::app
