// Loads models that the tests write.
#include "scene/scene.hpp"

#include <weft/file.hpp>

#include <gmock/gmock.h>
#include <turbojpeg.h>

#include <random>

namespace weft::app {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P(close_to, expected, "") {
    return glm::distance(arg, expected) < 1e-3F;
}

constexpr std::string_view obj_triangle = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";

std::string orange_jpeg() {
    const std::array<unsigned char, 3> orange{255, 128, 0};
    std::string file(4096, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(file.data());
    std::size_t size = file.size();
    void* encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Set(encoder, TJPARAM_NOREALLOC, 1);
    EXPECT_EQ(tj3Compress8(encoder, orange.data(), 1, 0, 1, TJPF_RGB, &bytes, &size), 0);
    tj3Destroy(encoder);
    return file.substr(0, size);
}

class Loading : public testing::Test {
protected:
    Loading() { std::filesystem::create_directory(folder); }
    ~Loading() override { std::filesystem::remove_all(folder); }

    std::filesystem::path write(const std::string& name, std::string_view contents) const {
        EXPECT_TRUE(write_file(folder / name, contents));
        return folder / name;
    }

    [[nodiscard]] Scene load(const std::string& name, std::string_view contents) const {
        Result<Scene> scene = load_model(write(name, contents));
        if (!scene) throw std::runtime_error(scene.error().message);
        return *std::move(scene);
    }

    [[nodiscard]] std::string refusal(const std::string& name, std::string_view contents) const {
        const Result<Scene> scene = load_model(write(name, contents));
        return scene ? "it loaded" : scene.error().message;
    }

    [[nodiscard]] Scene load_textured_obj(const std::string& texture) const {
        write("my matériel.mtl", "newmtl paint\nKd 0 0 0\nmap_Kd " + texture + "\n");
        return load("mon modèle.obj", "mtllib my matériel.mtl \r\nusemtl paint\n" +
                                          std::string(obj_triangle) +
                                          "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    }

    /// One triangle that faces +z, whose UVs are its x and y. `image` is the JSON of picture 0; view 3 holds
    /// a PNG.
    [[nodiscard]] Scene
    load_gltf(const std::string& node, const std::string& material = "",
              const std::string& image = R"("bufferView":3,"mimeType":"image/png")") const {
        const std::array<float, 24> floats{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1,
                                           0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
        const std::string png = *encode_png(red_over_blue);
        write("data.bin", std::string(reinterpret_cast<const char*>(floats.data()), sizeof floats) + png);
        return load("model.gltf",
                    R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
            "extensionsUsed":["KHR_texture_transform"],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"material":0}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                         {"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"},
                         {"bufferView":2,"componentType":5126,"count":3,"type":"VEC2"}],
            "textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071,"wrapT":33648}],
            "bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":36},
                           {"buffer":0,"byteOffset":72,"byteLength":24},
                           {"buffer":0,"byteOffset":96,"byteLength":)" +
                        std::to_string(png.size()) + R"(}],"buffers":[{"uri":"data.bin","byteLength":)" +
                        std::to_string(96 + png.size()) + R"(}],"images":[{)" + image +
                        R"(}],"materials":[{)" + material + R"(}],"nodes":[{"mesh":0)" + node + "}]}");
    }

    Picture red_over_blue{{1, 2}, {255, 0, 0, 255, 0, 0, 255, 255}};
    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("weft-" + std::to_string(std::random_device()()));
};

glm::vec3 face_normal(const Scene& scene, std::size_t triangle = 0) {
    const auto corner = [&](std::size_t index) {
        return scene.vertices[scene.indices[3 * triangle + index]].position;
    };
    return glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
}

TEST_F(Loading, AnyScaleBecomesOneUnitOnTheGround) {
    for (const char* text :
         {"v 0 5 0\nv 2 5 0\nv 0 6 0\nf 1 2 3\n", "v 0 0 0\nv 2e30 0 0\nv 0 1e30 0\nf 1 2 3\n",
          "v 0 0 0\nv 2e-20 0 0\nv 0 1e-20 0\nf 1 2 3\n"}) {
        const Bounds bounds = load("bare.obj", text).model_bounds();
        EXPECT_THAT(bounds.low, close_to(glm::vec3(-0.5, 0, 0))) << text;
        EXPECT_THAT(bounds.high, close_to(glm::vec3(0.5, 0.5, 0))) << text;
    }
}

TEST_F(Loading, AnObjFindsItsTextureWhateverTheNames) {
    write("côté peint.png", *encode_png(red_over_blue));
    for (const char* name : {"côté peint.png", R"(C:\Users\art\côté PEINT.png)"}) {
        const Scene scene = load_textured_obj(name);
        EXPECT_THAT(scene.warnings, IsEmpty());
        ASSERT_EQ(scene.pictures.size(), 1);
        EXPECT_EQ(scene.pictures[0].rgba, red_over_blue.rgba);
        EXPECT_EQ(scene.materials[0].color, glm::vec4(1));
        EXPECT_THAT(scene.vertices[2].uv, close_to(glm::vec2(0, 0)))
            << "the top of the picture is at the top";
    }
}

TEST_F(Loading, JpegTexturesAreDecoded) {
    write("paint.jpg", orange_jpeg());
    const Scene scene = load_textured_obj("paint.jpg");
    ASSERT_EQ(scene.pictures.size(), 1);
    EXPECT_THAT(
        scene.pictures[0].rgba,
        ElementsAre(testing::Ge(252), AllOf(testing::Ge(125), testing::Le(131)), testing::Le(3), 255));
}

TEST_F(Loading, WhatIsLeftOutIsNamed) {
    write("cut.png", encode_png(red_over_blue)->substr(0, 40));
    EXPECT_THAT(load_textured_obj("cut.png").warnings, ElementsAre(HasSubstr("cut.png is left out")));
    EXPECT_THAT(load_textured_obj("gone.png").warnings, ElementsAre(HasSubstr("no such file")));
    EXPECT_THAT(load("bare.obj", "mtllib gone.mtl\n" + std::string(obj_triangle) + "f 1 2 3\n").warnings,
                ElementsAre(HasSubstr("gone.mtl")));
}

TEST_F(Loading, VertexColoursBecomeLinear) {
    const Scene scene = load("coloured.obj", "v 0 0 0 1 0.5 0\nv 1 0 0 1 0.5 0\nv 0 1 0 1 0.5 0\nf 1 2 3\n");
    EXPECT_THAT(scene.vertices[0].color, close_to(glm::vec4(1, 0.214, 0, 1)));
}

TEST_F(Loading, PointsAndLinesBecomeSolidsThatFaceOutwards) {
    const Scene scene = load("wire.obj", std::string(obj_triangle) + "l 1 2\np 3\n");
    ASSERT_EQ(scene.indices.size(), 2 * 8 * 3);
    for (std::size_t triangle = 0; triangle < 8; ++triangle) {
        const glm::vec3 from_middle = scene.vertices[scene.indices[3 * triangle]].position;
        EXPECT_GT(glm::dot(face_normal(scene, triangle), from_middle), 0) << triangle;
    }
    EXPECT_NEAR(scene.model_bounds().high.y, 0.5, 0.02);
}

TEST_F(Loading, VerticesWithoutFacesAreAPointCloud) {
    EXPECT_EQ(load("cloud.obj", obj_triangle).indices.size(), 3 * 8 * 3);
}

TEST_F(Loading, NodesTurnAndMirrorFacesWithTheirNormals) {
    const std::pair<const char*, glm::vec3> cases[] = {
        {R"(,"rotation":[0,0.7071068,0,0.7071068])", {1, 0, 0}},
        {R"(,"scale":[-1,1,1])", {0, 0, 1}},
        {R"(,"scale":[1,3,-2])", {0, 0, -1}}};
    for (const auto& [node, front] : cases) {
        const Scene scene = load_gltf(node);
        EXPECT_THAT(face_normal(scene), close_to(front)) << node;
        EXPECT_THAT(scene.vertices[0].normal, close_to(front)) << node;
    }
}

TEST_F(Loading, AGltfMaterialKeepsItsValues) {
    const Scene scene = load_gltf("", R"("alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,
        "emissiveFactor":[1,0.5,0],"normalTexture":{"index":0,"scale":2},"occlusionTexture":{"index":0,"strength":0.5},
        "pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0.75,"roughnessFactor":0,
                                "baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":0}})");
    const Material& material = scene.materials.at(0);
    EXPECT_THAT(material.color, close_to(glm::vec4(0.1, 0.2, 0.3, 0.4)));
    EXPECT_THAT(material.emission, close_to(glm::vec3(1, 0.5, 0)));
    EXPECT_THAT((std::array{material.metallic, material.roughness, material.alpha_cutoff,
                            material.normal_scale, material.occlusion_strength}),
                ElementsAre(0.75, 0, 0.25, 2, 0.5));
    EXPECT_EQ(material.alpha, Alpha::mask);
    EXPECT_TRUE(material.double_sided);
    EXPECT_EQ(std::pair(material.color_map.u, material.color_map.v), std::pair(Wrap::clamp, Wrap::mirror));
    for (const Map& map :
         {material.color_map, material.normal_map, material.metal_rough_map, material.occlusion_map})
        EXPECT_EQ(map.picture, 0);
    ASSERT_EQ(scene.pictures.size(), 1);
    EXPECT_EQ(scene.pictures[0].rgba, red_over_blue.rgba);
    EXPECT_THAT(scene.vertices[2].uv, close_to(glm::vec2(0, 1)));
}

TEST_F(Loading, AGltfTextureIsFoundByUriAndTransformed) {
    write("a b.png", *encode_png(red_over_blue));
    const Scene scene = load_gltf("", R"("pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":
        {"KHR_texture_transform":{"offset":[0.5,0.25],"scale":[2,3],"rotation":1.5707963}}}})",
                                  R"("uri":"a%20b.png")");
    EXPECT_EQ(scene.pictures.size(), 1);
    EXPECT_THAT(scene.vertices[0].uv, close_to(glm::vec2(0.5, 0.25)));
    EXPECT_THAT(scene.vertices[1].uv, close_to(glm::vec2(0.5, -1.75)));
    EXPECT_THAT(scene.vertices[2].uv, close_to(glm::vec2(3.5, 0.25)));
}

TEST_F(Loading, ABrokenModelIsRefusedByName) {
    EXPECT_THAT(refusal("cut.gltf", R"({"asset":{"version":"2.0"},"meshes":[)"), HasSubstr("cut.gltf: "));
    EXPECT_THAT(refusal("empty.glb", ""), HasSubstr("empty.glb: "));
    EXPECT_THAT(refusal("index.obj", std::string(obj_triangle) + "f 1 2 9\n"), HasSubstr("out of range"));
    EXPECT_THAT(refusal("nan.obj", "v 0 0 nan\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"),
                HasSubstr("not a finite number"));
    EXPECT_THAT(refusal("dot.obj", "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n"), HasSubstr("in one place"));
    EXPECT_EQ(load_model(folder / "gone.obj").error().code, ErrorCode::file_access);
    EXPECT_EQ(load_model(folder).error().code, ErrorCode::file_access);
}

TEST(Scatter, KeepsInstancesApartAndRefusesTooMany) {
    Scene scene = built_in_scene();
    ASSERT_TRUE(scatter(scene, 100));
    ASSERT_EQ(scene.instances.size(), 100);
    EXPECT_EQ(scene.instances[0], glm::mat4(1));
    float nearest = 1e9;
    for (std::size_t one = 0; one < scene.instances.size(); ++one)
        for (std::size_t other = 0; other < one; ++other)
            nearest = std::min(nearest, glm::distance(scene.instances[one][3], scene.instances[other][3]));
    EXPECT_GT(nearest, scene.model_bounds().size().x);
    EXPECT_EQ(scatter(scene, limits::instances + 1).error().code, ErrorCode::limit_exceeded);
}

} // namespace
} // namespace weft::app
