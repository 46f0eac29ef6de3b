#include "io/imported_scene.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "io/files.hpp"
#include "io/mesh_file.hpp"
#include "io/mesh_survey.hpp"

namespace sward {
namespace {

constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
                            aiProcess_TransformUVCoords | aiProcess_JoinIdenticalVertices;

template <class Value>
Value metadataOr(const aiScene& scene, const std::string& key, Value usual) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, usual);
    return usual;
}

/// An FBX file states its unit in centimetres, and which of its axes point right, up and to the front.
glm::dmat4 worldFromFbx(const aiScene& scene) {
    // Its type differs between versions of assimp.
    const double unit = metadataOr<double>(scene, "UnitScaleFactor", metadataOr(scene, "UnitScaleFactor", 1.0f)) / 100;
    glm::dmat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int axis = metadataOr(scene, name, row);
        if (axis >= 0 && axis < 3) axes[axis][row] = metadataOr(scene, name + "Sign", 1) < 0 ? -unit : unit;
        ++row;
    }
    if (determinant(axes) == 0) refuse("its unit or its axes make no sense");
    return glm::dmat4(axes);
}

glm::dmat4 parentFrom(const aiNode& node) {
    return transpose(glm::dmat4(glm::make_mat4(&node.mTransformation.a1)));
}

std::vector<MeshInstance> instancesIn(const aiScene& scene, const glm::dmat4& worldFromRoot) {
    std::vector<MeshInstance> instances;
    std::vector<std::pair<const aiNode*, glm::dmat4>> nodes{{scene.mRootNode, worldFromRoot}};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto [node, worldFromNode] = nodes[i];
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
            instances.push_back({node, scene.mMeshes[mesh], worldFromNode});
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            nodes.emplace_back(child, worldFromNode * parentFrom(*child));
    }
    return instances;
}

std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string name = path.u8string();
    return {name.begin(), name.end()};
}

/// assimp would take a byte-order mark for part of the first line, and lose the vertex on it.
const aiScene* loadObj(Assimp::Importer& importer, const std::filesystem::path& file) {
    std::string text(std::filesystem::file_size(file), '\n');
    openFile(file).read(text.data(), static_cast<std::streamsize>(text.size()));
    const std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    importer.GetIOHandler()->PushDirectory(utf8Of(std::filesystem::absolute(file).parent_path()));
    return importer.ReadFileFromMemory(text.data() + start, text.size() - start, kSteps, "obj");
}

void load(Assimp::Importer& importer, const std::filesystem::path& file, Import what) {
    // With only positions left, corners that differ in a normal or a texture coordinate become one vertex.
    const unsigned looks =
        what == Import::kLooks ? 0 : aiComponent_NORMALS | aiComponent_COLORS | aiComponent_TEXCOORDS;
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                                static_cast<int>(looks | aiComponent_TANGENTS_AND_BITANGENTS | aiComponent_BONEWEIGHTS |
                                                 aiComponent_ANIMATIONS));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, what == Import::kLooks);
    const aiScene* scene =
        extensionOf(file) == ".obj" ? loadObj(importer, file) : importer.ReadFile(utf8Of(file), kSteps);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        std::string cause = importer.GetErrorString();
        std::ranges::replace(cause, '\n', ' ');
        refuse("it is damaged, cut short or without triangles: " + cause);
    }
}

}  // namespace

glm::dvec3 MeshInstance::position(unsigned vertex) const {
    const aiVector3D& stored = mesh->mVertices[vertex];
    const glm::dvec3 p = worldFromMesh * glm::dvec4(stored.x, stored.y, stored.z, 1);
    if (!std::isfinite(p.x + p.y + p.z)) refuse("one of its vertices is not finite");
    return p;
}

ImportedScene::ImportedScene(const std::filesystem::path& file, std::istream& stream, Import what) {
    if (!isMeshFile(file)) refuse("its name must end in one of " + meshExtensions());
    surveyMesh(file, stream);
    load(importer_, file, what);
    // An FBX file's root has no transform of its own, and versions of assimp differ in what they put there.
    const glm::dmat4 worldFromRoot =
        extensionOf(file) == ".fbx" ? worldFromFbx(scene()) : parentFrom(*scene().mRootNode);
    for (const MeshInstance& instance : instancesIn(scene(), worldFromRoot)) {
        std::uint64_t corners = 0;
        instance.forEachCorner([&](unsigned /*vertex*/) { ++corners; });
        checkTriangleCount(triangles_ += corners / 3);
        if (corners > 0) instances_.push_back(instance);
    }
    if (triangles_ == 0) refuse("it has no triangles");
}

}  // namespace sward
