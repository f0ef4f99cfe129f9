#include "scene/import_material.hpp"

#include <weft/file.hpp>

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <charconv>

namespace weft::app {
namespace {

constexpr Bytes max_picture_file = 1_GiB;

/// The arguments after `fallback` are those that an `AI_MATKEY_` macro stands for.
template <class T>
T property(const aiMaterial& material, T fallback, const char* key, unsigned type, unsigned index) {
    material.Get(key, type, index, fallback);
    return fallback;
}

glm::vec3 to_glm(const aiColor3D& color) {
    return {color.r, color.g, color.b};
}

Wrap to_wrap(int mode) {
    if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
    return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

/// The first of `types` that the material has a texture of.
aiTextureType first_present(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    const auto* found =
        std::ranges::find_if(types, [&](auto type) { return material.GetTextureCount(type) > 0; });
    return found == types.end() ? *types.begin() : *found;
}

/// Assimp's v runs upwards. It scales, then turns about the middle, then shifts.
glm::mat3 uv_transform(const aiMaterial& material, aiTextureType type, bool is_gltf) {
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    const auto given = property(material, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
    const glm::vec2 scale(given.mScaling.x, given.mScaling.y);
    const float cos = std::cos(given.mRotation);
    const float sin = std::sin(given.mRotation);
    if (!is_gltf)
        return flip * glm::mat3(scale.x, 0, 0, 0, scale.y, 0, given.mTranslation.x, given.mTranslation.y, 1);

    // Undoes assimp's conversion of KHR_texture_transform, which is exact only for equal scales.
    const glm::vec2 offset(given.mTranslation.x - 0.5F * scale.x * (1 - cos - sin),
                           0.5F * scale.y * (cos - sin - 1) + 1 - scale.y - given.mTranslation.y);
    return glm::mat3(scale.x * cos, scale.x * sin, 0, -scale.y * sin, scale.y * cos, 0, offset.x, offset.y,
                     1) *
           flip;
}

void read_gltf_factors(const aiMaterial& source, std::string_view alpha_mode, Material& material) {
    const aiColor4D color = property(source, aiColor4D(1), AI_MATKEY_COLOR_DIFFUSE);
    material.color = {color.r, color.g, color.b, color.a};
    material.alpha = alpha_mode == "BLEND"  ? Alpha::blend
                     : alpha_mode == "MASK" ? Alpha::mask
                                            : Alpha::opaque;
    material.alpha_cutoff = property(source, 0.5F, AI_MATKEY_GLTF_ALPHACUTOFF);
    material.double_sided = property(source, 0, AI_MATKEY_TWOSIDED) != 0;
    material.normal_scale = property(source, 1.0F, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0));
    material.occlusion_strength =
        property(source, 1.0F, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0));
    if (const float gloss = property(source, -1.0F, AI_MATKEY_GLOSSINESS_FACTOR); gloss >= 0) {
        material.metallic = 0; // The older specular-glossiness model.
        material.roughness = std::max(1 - gloss, 0.4F);
    }
}

/// Older formats follow no rule for winding, and their exporters write colours that a texture is meant to
/// replace, and an opacity of 0 for "not set".
void read_classic_factors(const aiMaterial& source, Material& material) {
    const float opacity = property(source, 1.0F, AI_MATKEY_OPACITY);
    const glm::vec3 diffuse = to_glm(property(source, aiColor3D(0.6F), AI_MATKEY_COLOR_DIFFUSE));
    material.color = {material.color_map.picture ? glm::vec3(1) : diffuse, opacity > 0 ? opacity : 1};
    material.alpha = material.color.a < 1 || material.opacity_map.picture ? Alpha::blend : Alpha::opaque;
    material.double_sided = true;
}

/// Files that give no roughness may give a Phong exponent.
float roughness_of(const aiMaterial& source, bool is_gltf) {
    const float exponent = property(source, 0.0F, AI_MATKEY_SHININESS);
    const float from_phong = exponent > 0 ? std::pow(2 / (exponent + 2), 0.25F) : Material{}.roughness;
    const float given = property(source, 0.0F, AI_MATKEY_ROUGHNESS_FACTOR);
    return is_gltf || given > 0 ? given : from_phong;
}

Result<Picture> read_embedded(const aiTexture& texture) {
    // With no height, the data is a file and the width its size.
    if (texture.mHeight == 0)
        return decode_picture({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    Picture picture{{texture.mWidth, texture.mHeight}};
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight))
        picture.rgba.insert(picture.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return picture;
}

/// glTF names files by URI, in which "%20" is a space.
std::string decode_uri(std::string text) {
    for (std::size_t at = text.find('%'); at < text.size(); at = text.find('%', at + 1)) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        if (at + 3 <= text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
            text.replace(at, 3, 1, static_cast<char>(byte));
    }
    return text;
}

/// Models often carry paths of their author's machine, where letter case may not have mattered.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::error_code ignored;
    for (const auto& path : {folder / name, folder / decode_uri(name)})
        if (std::filesystem::is_regular_file(path, ignored)) return path;

    const std::string wanted = std::filesystem::path(name).filename().string();
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", ignored)) {
        if (std::ranges::equal(entry.path().filename().string(), wanted, {}, lower, lower) &&
            entry.is_regular_file(ignored))
            return entry.path();
    }
    return std::nullopt;
}

} // namespace

const ImportedMaterial& MaterialImporter::material(unsigned index) {
    if (!materials_.contains(index)) materials_[index] = import_material(*source_.mMaterials[index]);
    return materials_[index];
}

ImportedMaterial MaterialImporter::import_material(const aiMaterial& source) {
    const aiString alpha_mode = property(source, aiString(), AI_MATKEY_GLTF_ALPHAMODE);
    const bool is_gltf = alpha_mode.length > 0;
    const aiTextureType color = first_present(source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
    // A vertex has one pair of coordinates, so the most visible texture chooses them.
    const aiTextureType lead = first_present(source, {color, aiTextureType_NORMALS, aiTextureType_EMISSIVE,
                                                      aiTextureType_METALNESS, aiTextureType_LIGHTMAP});
    const unsigned uv_set = property(source, 0, AI_MATKEY_UVWSRC(lead, 0));

    Material material{
        .metallic = std::clamp(property(source, 0.0F, AI_MATKEY_METALLIC_FACTOR), 0.0F, 1.0F),
        .roughness = std::clamp(roughness_of(source, is_gltf), 0.0F, 1.0F),
        .color_map = import_map(source, color, uv_set),
        .opacity_map = import_map(source, aiTextureType_OPACITY, uv_set),
        .normal_map = import_map(source, aiTextureType_NORMALS, uv_set),
        .emission_map = import_map(source, aiTextureType_EMISSIVE, uv_set),
    };
    if (is_gltf) {
        material.metal_rough_map = import_map(source, aiTextureType_METALNESS, uv_set);
        material.occlusion_map = import_map(source, aiTextureType_LIGHTMAP, uv_set);
        read_gltf_factors(source, alpha_mode.C_Str(), material);
    } else {
        read_classic_factors(source, material);
    }
    // A colour map that doubles as the opacity map gives its alpha.
    if (material.opacity_map.picture == material.color_map.picture) material.opacity_map = {};
    if (material.emission_map.picture || source.GetTextureCount(aiTextureType_EMISSIVE) == 0) {
        material.emission = to_glm(property(source, aiColor3D(0), AI_MATKEY_COLOR_EMISSIVE)) *
                            property(source, 1.0F, AI_MATKEY_EMISSIVE_INTENSITY);
    }
    return {scene_.add_material(material), is_gltf, uv_set, uv_transform(source, lead, is_gltf)};
}

Map MaterialImporter::import_map(const aiMaterial& source, aiTextureType type, unsigned uv_set) {
    constexpr int gl_nearest = 9728;
    const std::string name = property(source, aiString(), AI_MATKEY_TEXTURE(type, 0)).C_Str();
    if (name.empty()) return {};
    if (std::cmp_not_equal(property(source, 0, AI_MATKEY_UVWSRC(type, 0)), uv_set)) {
        scene_.warnings.push_back("texture " + name + " is left out: it needs a second set of coordinates");
        return {};
    }
    const bool blocky = property(source, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == gl_nearest;
    return {import_picture(name), to_wrap(property(source, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
            to_wrap(property(source, 0, AI_MATKEY_MAPPINGMODE_V(type, 0))),
            blocky ? Filter::nearest : Filter::linear};
}

std::optional<std::uint32_t> MaterialImporter::import_picture(const std::string& name) {
    const auto [entry, is_new] = pictures_.try_emplace(name);
    if (!is_new) return entry->second;
    if (Result<Picture> picture = read_picture(name)) {
        entry->second = static_cast<std::uint32_t>(scene_.pictures.size());
        scene_.pictures.push_back(*std::move(picture));
    } else {
        scene_.warnings.push_back("texture " + name + " is left out: " + picture.error().message);
    }
    return entry->second;
}

Result<Picture> MaterialImporter::read_picture(const std::string& name) const {
    if (const aiTexture* embedded = source_.GetEmbeddedTexture(name.c_str())) return read_embedded(*embedded);

    const std::optional<std::filesystem::path> path = find_file(folder_, name);
    if (!path) return std::unexpected(Error{ErrorCode::file_access, "there is no such file"});
    WEFT_SET(const std::string file, read_file(*path, max_picture_file));
    return decode_picture(file);
}

} // namespace weft::app
