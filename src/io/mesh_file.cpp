#include "io/mesh_file.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <span>

#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/files.hpp"
#include "io/mesh_survey.hpp"

namespace sward {
namespace {

constexpr std::array<std::string_view, 4> kExtensions{".gltf", ".glb", ".obj", ".fbx"};

constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
                            aiProcess_JoinIdenticalVertices;

struct Instance {
    const aiMesh* mesh;
    glm::dmat4 worldFromMesh;
};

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

std::vector<Instance> instancesIn(const aiScene& scene, const glm::dmat4& worldFromRoot) {
    std::vector<Instance> instances;
    std::vector<std::pair<const aiNode*, glm::dmat4>> nodes{{scene.mRootNode, worldFromRoot}};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto [node, worldFromNode] = nodes[i];
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
            instances.push_back({scene.mMeshes[mesh], worldFromNode});
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            nodes.emplace_back(child, worldFromNode * parentFrom(*child));
    }
    return instances;
}

bool isTriangle(const aiFace& face) {
    return face.mNumIndices == 3;
}

void append(const Instance& instance, TriangleMesh& out) {
    constexpr std::uint32_t kUnused = ~0U;
    const aiMesh& mesh = *instance.mesh;
    const bool mirrored = determinant(glm::dmat3(instance.worldFromMesh)) < 0;
    std::vector<std::uint32_t> placed(mesh.mNumVertices, kUnused);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (!isTriangle(face)) continue;
        for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
            const unsigned vertex = face.mIndices[corner];
            if (placed[vertex] == kUnused) {
                const aiVector3D& stored = mesh.mVertices[vertex];
                const glm::dvec4 p = instance.worldFromMesh * glm::dvec4(stored.x, stored.y, stored.z, 1);
                if (!std::isfinite(p.x + p.y + p.z)) refuse("one of its vertices is not finite");
                placed[vertex] = static_cast<std::uint32_t>(out.positions.size());
                out.positions.push_back({p.x, p.y, p.z});
            }
            out.indices.push_back(placed[vertex]);
        }
    }
}

/// assimp would take a byte-order mark for part of the first line, and lose the vertex on it.
const aiScene* loadObj(Assimp::Importer& importer, const std::filesystem::path& file) {
    std::string text(std::filesystem::file_size(file), '\n');
    openFile(file).read(text.data(), static_cast<std::streamsize>(text.size()));
    const std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    return importer.ReadFileFromMemory(text.data() + start, text.size() - start, kSteps, "obj");
}

const aiScene& load(Assimp::Importer& importer, const std::filesystem::path& file) {
    // With only positions left, corners that differ in a normal or a texture coordinate become one vertex.
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS, aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                                            aiComponent_COLORS | aiComponent_TEXCOORDS |
                                                            aiComponent_BONEWEIGHTS | aiComponent_ANIMATIONS);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    const std::u8string name = file.u8string();
    const aiScene* scene = extensionOf(file) == ".obj"
                               ? loadObj(importer, file)
                               : importer.ReadFile(std::string(name.begin(), name.end()), kSteps);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        std::string cause = importer.GetErrorString();
        std::ranges::replace(cause, '\n', ' ');
        refuse("it is damaged, cut short or without triangles: " + cause);
    }
    return *scene;
}

}  // namespace

bool isMeshFile(const std::filesystem::path& file) {
    return std::ranges::find(kExtensions, extensionOf(file)) != kExtensions.end();
}

std::string meshExtensions() {
    return listOf(kExtensions);
}

TriangleMesh readMeshFile(const std::filesystem::path& file) {
    return readFile(file, [&](std::istream& stream) {
        if (!isMeshFile(file)) refuse("its name must end in one of " + meshExtensions());
        surveyMesh(file, stream);
        Assimp::Importer importer;
        const aiScene& scene = load(importer, file);
        // An FBX file's root has no transform of its own, and versions of assimp differ in what they put there.
        const std::vector<Instance> instances =
            instancesIn(scene, extensionOf(file) == ".fbx" ? worldFromFbx(scene) : parentFrom(*scene.mRootNode));
        std::uint64_t triangles = 0;
        for (const Instance& instance : instances) {
            const std::span faces(instance.mesh->mFaces, instance.mesh->mNumFaces);
            checkTriangleCount(triangles += static_cast<std::uint64_t>(std::ranges::count_if(faces, isTriangle)));
        }
        if (triangles == 0) refuse("it has no triangles");
        TriangleMesh mesh;
        mesh.indices.reserve(3 * triangles);
        for (const Instance& instance : instances) append(instance, mesh);
        return mesh;
    });
}

}  // namespace sward
