// Flattens a model's node tree into meshes that all share one space.
#include "scene/import_material.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace weft::app {
namespace {

constexpr float line_radius = 0.004F;

std::unexpected<Error> refuse(ErrorCode code, std::string cause) {
    return std::unexpected(Error{code, std::move(cause)});
}

/// Assimp goes on without a word when an OBJ's material library is missing.
class WatchedFiles : public Assimp::IOSystem {
public:
    explicit WatchedFiles(std::string& missing_library) : missing_library_(missing_library) {}

    bool Exists(const char* file) const override { return files_.Exists(file); }
    [[nodiscard]] char getOsSeparator() const override { return files_.getOsSeparator(); } // NOLINT(*-naming)
    void Close(Assimp::IOStream* stream) override { files_.Close(stream); }
    Assimp::IOStream* Open(const char* name, const char* mode) override {
        std::string file = name;
        file.erase(file.find_last_not_of(" \t") + 1); // Assimp takes the whole rest of an `mtllib` line.
        Assimp::IOStream* stream = files_.Open(file.c_str(), mode);
        if (file.ends_with(".mtl")) {
            if (stream != nullptr)
                missing_library_.clear();
            else if (missing_library_.empty())
                missing_library_ = file;
        }
        return stream;
    }

private:
    Assimp::DefaultIOSystem files_;
    std::string& missing_library_;
};

/// A mesh where a node puts it. Doubles keep the detail of a model that is tiny, huge or far away.
struct Part {
    const aiMesh* mesh = nullptr;
    glm::dmat4 transform{1};
};

struct Tree {
    std::vector<Part> parts{};
    std::map<std::string_view, glm::dmat4> joints{}; ///< Every node, by name.
};

glm::dmat4 to_glm(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

glm::vec3 to_glm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Result<> flatten(const aiScene& source, const aiNode& node, const glm::dmat4& parent, std::size_t depth,
                 Tree& tree) {
    if (depth > limits::node_depth)
        return refuse(ErrorCode::limit_exceeded,
                      "nodes nest deeper than " + std::to_string(limits::node_depth));
    const glm::dmat4 transform = parent * to_glm(node.mTransformation);
    tree.joints.emplace(node.mName.C_Str(), transform);
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
        if (mesh < source.mNumMeshes) tree.parts.push_back({source.mMeshes[mesh], transform});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        WEFT_TRY(flatten(source, *child, transform, depth + 1, tree));
    return {};
}

Result<> check_size(const Tree& tree) {
    std::size_t vertices = 0;
    std::size_t indices = 0;
    for (const Part& part : tree.parts) {
        const aiMesh& mesh = *part.mesh;
        const bool has_rods =
            !mesh.HasFaces() || (mesh.mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0;
        const std::size_t faces = mesh.HasFaces() ? mesh.mNumFaces : mesh.mNumVertices;
        vertices += mesh.mNumVertices + (has_rods ? 6 * faces : 0);
        indices += (has_rods ? 24 : 3) * faces;
    }
    if (indices == 0) return refuse(ErrorCode::invalid_file, "it has nothing to draw");
    if (tree.parts.size() <= limits::meshes && vertices <= limits::vertices && indices <= limits::indices)
        return {};
    return refuse(ErrorCode::limit_exceeded, "it has more than " + std::to_string(limits::meshes) +
                                                 " meshes, " + std::to_string(limits::vertices) +
                                                 " vertices or " + std::to_string(limits::indices / 3) +
                                                 " triangles");
}

/// Calls `visit(index, transform)` for each vertex of a part. A skinned one follows its joints.
void pose(const Tree& tree, const Part& part, const auto& visit) {
    const aiMesh& mesh = *part.mesh;
    std::vector<glm::dmat4> skin(mesh.HasBones() ? mesh.mNumVertices : 0, glm::dmat4(0));
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto joint = tree.joints.find(bone->mName.C_Str());
        if (joint == tree.joints.end()) continue;
        const glm::dmat4 transform = joint->second * to_glm(bone->mOffsetMatrix);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            skin[weight.mVertexId] += transform * double{weight.mWeight};
    }
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        const double weight = skin.empty() ? 0 : skin[index][3][3];
        visit(index, weight > 0 ? skin[index] / weight : part.transform);
    }
}

/// The transform that makes the model one unit large and sets it on the middle of the ground.
Result<glm::dmat4> fit_to_unit(const Tree& tree) {
    glm::dvec3 low(std::numeric_limits<double>::infinity());
    glm::dvec3 high = -low;
    bool finite = true;
    for (const Part& part : tree.parts) {
        pose(tree, part, [&](unsigned index, const glm::dmat4& transform) {
            const glm::dvec3 position = transform * glm::dvec4(to_glm(part.mesh->mVertices[index]), 1);
            finite = finite && std::isfinite(position.x + position.y + position.z);
            low = glm::min(low, position);
            high = glm::max(high, position);
        });
    }
    if (!finite) return refuse(ErrorCode::invalid_file, "a vertex position is not a finite number");
    const double size = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    if (size <= 0) return refuse(ErrorCode::invalid_file, "all of its vertices are in one place");
    const glm::dvec3 foot((low.x + high.x) / 2, low.y, (low.z + high.z) / 2);
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / size)), -foot);
}

Vertex import_vertex(const aiMesh& mesh, unsigned index, const glm::dmat4& transform,
                     const ImportedMaterial& material) {
    Vertex vertex{transform * glm::dvec4(to_glm(mesh.mVertices[index]), 1)};
    if (mesh.HasNormals()) {
        const glm::dvec3 normal =
            glm::normalize(glm::dvec3(to_glm(mesh.mNormals[index])) * glm::inverse(glm::dmat3(transform)));
        if (std::isfinite(normal.x + normal.y + normal.z)) vertex.normal = normal;
    }
    if (mesh.HasTextureCoords(material.uv_set)) {
        const aiVector3D& uv = mesh.mTextureCoords[material.uv_set][index];
        vertex.uv = material.uv_transform * glm::vec3(uv.x, uv.y, 1);
    }
    if (mesh.HasVertexColors(0)) {
        // Only glTF stores them linear.
        const glm::vec4 color = glm::make_vec4(&mesh.mColors[0][index].r);
        vertex.color = material.is_gltf ? color : glm::convertSRGBToLinear(color);
    }
    return vertex;
}

/// Stands in for a line with a three-sided rod, or for a point with a short one.
void add_rod(Scene& scene, Vertex from, Vertex to, float point_radius) {
    const bool is_point = glm::distance(from.position, to.position) < 1e-6F;
    const glm::vec3 along = is_point ? glm::vec3(0, 1, 0) : glm::normalize(to.position - from.position);
    const glm::vec3 side =
        glm::normalize(glm::cross(along, std::abs(along.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const float radius = is_point ? point_radius : line_radius;
    from.position -= 0.7F * radius * along;
    to.position += 0.7F * radius * along;

    const auto first = static_cast<std::uint32_t>(scene.vertices.size());
    for (Vertex end : {from, to}) {
        const glm::vec3 centre = end.position;
        for (const glm::vec2 corner : {glm::vec2(1, 0), glm::vec2(-0.5, 0.866), glm::vec2(-0.5, -0.866)}) {
            end.position = centre + radius * (corner.x * side + corner.y * glm::cross(along, side));
            end.normal = {};
            scene.vertices.push_back(end);
        }
    }
    for (const std::uint32_t index : {2, 1, 0, 3, 4, 5, 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 2, 0, 3, 2, 3, 5})
        scene.indices.push_back(first + index);
}

void add_part(Scene& scene, const Tree& tree, const Part& part, const glm::dmat4& fit,
              const ImportedMaterial& material) {
    const aiMesh& mesh = *part.mesh;
    const auto first = static_cast<std::uint32_t>(scene.vertices.size());
    bool mirrored = false;
    pose(tree, part, [&](unsigned index, const glm::dmat4& transform) {
        if (index == 0) mirrored = glm::determinant(fit * transform) < 0;
        scene.vertices.push_back(import_vertex(mesh, index, fit * transform, material));
    });
    // The fewer the points, the larger.
    const float point_radius =
        std::clamp(0.7F / std::sqrt(static_cast<float>(mesh.mNumVertices)), 0.002F, 0.018F);
    for (std::uint32_t point = first; !mesh.HasFaces() && point < first + mesh.mNumVertices; ++point)
        add_rod(scene, scene.vertices[point], scene.vertices[point], point_radius);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.HasFaces() ? mesh.mNumFaces : 0)) {
        const auto corner = [&](unsigned index) { return first + face.mIndices[index]; };
        if (face.mNumIndices == 3)
            scene.indices.insert(scene.indices.end(),
                                 {corner(0), corner(mirrored ? 2 : 1), corner(mirrored ? 1 : 2)});
        else if (face.mNumIndices > 0)
            add_rod(scene, scene.vertices[corner(0)], scene.vertices[corner(face.mNumIndices - 1)],
                    point_radius);
    }
    scene.end_mesh(material.index);
}

bool is_point_cloud(const aiScene& source) {
    if (source.mNumMeshes != 1) return false;
    const aiMesh& mesh = *source.mMeshes[0];
    return mesh.HasPositions() && !mesh.HasFaces() && !mesh.HasBones() &&
           mesh.mMaterialIndex < source.mNumMaterials;
}

Result<Scene> import_scene(const std::filesystem::path& path) {
    std::error_code status;
    if (!std::filesystem::is_regular_file(path, status))
        return refuse(ErrorCode::file_access, status ? status.message() : "it is not a file");

    std::string missing_library;
    Assimp::Importer importer;
    importer.SetIOHandler(new WatchedFiles(missing_library)); // The importer owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(path.string(), 0);
    // Assimp's checks refuse a mesh without faces, which is how it loads a point cloud.
    if (source != nullptr && !is_point_cloud(*source)) {
        source = importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                              aiProcess_JoinIdenticalVertices | aiProcess_GenUVCoords);
    }
    if (source == nullptr) return refuse(ErrorCode::invalid_file, importer.GetErrorString());

    Tree tree;
    if (source->mRootNode != nullptr) WEFT_TRY(flatten(*source, *source->mRootNode, glm::dmat4(1), 0, tree));
    WEFT_TRY(check_size(tree));
    WEFT_SET(const glm::dmat4 fit, fit_to_unit(tree));

    Scene scene;
    if (!missing_library.empty())
        scene.warnings.push_back("materials are left out: cannot open " + missing_library);
    MaterialImporter materials(*source, path.parent_path(), scene);
    for (const Part& part : tree.parts)
        add_part(scene, tree, part, fit, materials.material(part.mesh->mMaterialIndex));
    return scene;
}

} // namespace

Result<Scene> load_model(const std::filesystem::path& path) {
    Result<Scene> scene = import_scene(path);
    if (!scene) scene.error().message.insert(0, path.string() + ": ");
    return scene;
}

} // namespace weft::app
