// From assimp's materials to the scene's.
#pragma once

#include "scene/scene.hpp"

#include <assimp/material.h>

#include <map>

struct aiScene;

namespace weft::app {

/// A material, with what its meshes need to know.
struct ImportedMaterial {
    std::uint32_t index = 0; ///< In `Scene::materials`.
    bool is_gltf = false;
    unsigned uv_set = 0;
    glm::mat3 uv_transform{1}; ///< From assimp's coordinates to a vertex's.
};

/// Adds materials to a scene, and each picture once. A texture that cannot be used becomes a warning.
class MaterialImporter {
public:
    /// Both scenes outlive the importer. Texture files are looked for from `folder`.
    MaterialImporter(const aiScene& source, std::filesystem::path folder, Scene& scene)
        : source_(source), folder_(std::move(folder)), scene_(scene) {}

    [[nodiscard]] const ImportedMaterial& material(unsigned index);

private:
    ImportedMaterial import_material(const aiMaterial& source);
    Map import_map(const aiMaterial& source, aiTextureType type, unsigned uv_set);
    std::optional<std::uint32_t> import_picture(const std::string& name);
    [[nodiscard]] Result<Picture> read_picture(const std::string& name) const;

    const aiScene& source_;
    std::filesystem::path folder_;
    Scene& scene_;
    std::map<unsigned, ImportedMaterial> materials_;
    std::map<std::string, std::optional<std::uint32_t>> pictures_;
};

} // namespace weft::app
