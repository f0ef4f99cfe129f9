#include "renderer/gpu_scene.hpp"

#include <algorithm>
#include <map>

namespace weft::app {
namespace {

/// Uploads each picture once for each format that materials read it in.
class MaterialUploader {
public:
    MaterialUploader(const Device& device, const Scene& scene, std::vector<Texture>& textures)
        : device_(device), scene_(scene), textures_(textures) {}

    Result<gpu::Material> upload(const Material& source) {
        gpu::Material material{
            .color = source.color,
            .emission = source.emission,
            .metallic = source.metallic,
            .roughness = source.roughness,
            .normal_scale = source.normal_scale,
            .occlusion_strength = source.occlusion_strength,
            .alpha_cutoff = source.alpha == Alpha::blend ? gpu::solid_alpha : source.alpha_cutoff,
            .blended = source.alpha == Alpha::blend,
            .double_sided = source.double_sided,
        };
        const auto bind = [&](const Map& map, Format format, std::uint32_t bit, auto& field) -> Result<> {
            if (!map.picture) return {};
            WEFT_SET(const Texture texture, texture_of(*map.picture, format));
            WEFT_SET(const Sampler sampler,
                     device_.sampler({.magnify = map.magnify, .u = map.u, .v = map.v}));
            field = texture.with(sampler);
            material.maps |= bit;
            return {};
        };
        WEFT_TRY(bind(source.color_map, Format::rgba8_srgb, gpu::has_color_map, material.color_map));
        WEFT_TRY(bind(source.opacity_map, Format::rgba8, gpu::has_opacity_map, material.opacity_map));
        WEFT_TRY(bind(source.normal_map, Format::rgba8, gpu::has_normal_map, material.normal_map));
        WEFT_TRY(
            bind(source.metal_rough_map, Format::rgba8, gpu::has_metal_rough_map, material.metal_rough_map));
        WEFT_TRY(bind(source.occlusion_map, Format::rgba8, gpu::has_occlusion_map, material.occlusion_map));
        WEFT_TRY(bind(source.emission_map, Format::rgba8_srgb, gpu::has_emission_map, material.emission_map));
        return material;
    }

private:
    Result<Texture> texture_of(std::uint32_t index, Format format) {
        Texture& texture = uploaded_[{index, format}];
        if (!texture) {
            const Picture& picture = scene_.pictures[index];
            WEFT_SET(texture, device_.create_texture("material map", {format, picture.extent, all_mips},
                                                     picture.rgba));
            textures_.push_back(texture);
        }
        return texture;
    }

    const Device& device_;
    const Scene& scene_;
    std::vector<Texture>& textures_;
    std::map<std::pair<std::uint32_t, Format>, Texture> uploaded_;
};

Result<> upload_materials(const Device& device, const Scene& scene, GpuScene& uploaded) {
    MaterialUploader uploader(device, scene, uploaded.textures);
    std::vector<gpu::Material> materials;
    for (const Material& material : scene.materials) {
        WEFT_SET(materials.emplace_back(), uploader.upload(material));
    }
    WEFT_SET(uploaded.materials, device.create_asset("materials", materials));
    return {};
}

/// Each attribute has its own buffer, so that shadow passes fetch positions alone.
template <class T>
Result<Asset<T>> upload_attribute(const Device& device, std::string_view name, const Scene& scene,
                                  auto member) {
    std::vector<T> values;
    values.reserve(scene.vertices.size());
    for (const Vertex& vertex : scene.vertices) values.emplace_back(vertex.*member);
    return device.create_asset(name, values);
}

MeshKind kind_of(const Scene& scene, const Mesh& mesh) {
    const Material& material = scene.materials[mesh.material];
    if (mesh.is_ground) return MeshKind::ground;
    if (material.alpha == Alpha::mask) return MeshKind::masked;
    if (material.alpha == Alpha::blend) return MeshKind::blended;
    return material.double_sided ? MeshKind::double_sided : MeshKind::solid;
}

Result<> upload_meshes(const Device& device, const Scene& scene, GpuScene& uploaded) {
    std::vector<Mesh> sorted = scene.meshes;
    std::ranges::stable_sort(sorted, {}, [&](const Mesh& mesh) { return kind_of(scene, mesh); });
    std::vector<gpu::Mesh> meshes;
    for (const Mesh& mesh : sorted) {
        const auto instances = static_cast<std::uint32_t>(mesh.is_ground ? 1 : scene.instances.size());
        meshes.push_back({mesh.bounds.low, mesh.bounds.high, mesh.first_index, mesh.index_count, instances,
                          mesh.material});
        uploaded.mesh_kinds.push_back(kind_of(scene, mesh));
        if (!mesh.is_ground) uploaded.model_index_count += mesh.index_count;
    }
    WEFT_SET(uploaded.meshes, device.create_asset("meshes", meshes));
    return {};
}

Bounds bounds_of_instances(const Scene& scene) {
    const Bounds model = scene.model_bounds();
    Bounds all;
    for (const glm::mat4& instance : scene.instances)
        for (int corner = 0; corner < 8; ++corner) all.add(instance * glm::vec4(model.corner(corner), 1));
    return all;
}

} // namespace

Result<GpuScene> GpuScene::upload(const Device& device, const Scene& scene) {
    GpuScene uploaded{.bounds = bounds_of_instances(scene)};
    WEFT_SET(uploaded.positions, upload_attribute<glsl::vec3>(device, "positions", scene, &Vertex::position));
    WEFT_SET(uploaded.normals, upload_attribute<glsl::vec3>(device, "normals", scene, &Vertex::normal));
    WEFT_SET(uploaded.uvs, upload_attribute<glsl::vec2>(device, "uvs", scene, &Vertex::uv));
    WEFT_SET(uploaded.colors, upload_attribute<glsl::vec4>(device, "colours", scene, &Vertex::color));
    WEFT_SET(uploaded.indices, device.create_asset("indices", scene.indices));
    WEFT_SET(uploaded.instances, device.create_asset("instances", scene.instances));
    WEFT_TRY(upload_meshes(device, scene, uploaded));
    WEFT_TRY(upload_materials(device, scene, uploaded));
    return uploaded;
}

Range GpuScene::meshes_of(MeshKind first, MeshKind last) const {
    const auto begin = std::ranges::lower_bound(mesh_kinds, first);
    const auto end = std::ranges::upper_bound(mesh_kinds, last);
    return {static_cast<std::uint32_t>(begin - mesh_kinds.begin()), static_cast<std::uint32_t>(end - begin)};
}

} // namespace weft::app
