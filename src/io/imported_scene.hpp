// A mesh file as assimp reads it, with its nodes flattened.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <span>
#include <vector>

#include <glm/glm.hpp>

namespace sward {

struct MeshInstance {
    const aiNode* node;
    const aiMesh* mesh;
    glm::dmat4 worldFromMesh;  ///< To metres with Y up.

    /// Calls `visit(vertex)` for the corners of each triangle, counter-clockwise even if the node mirrors it.
    template <class Visit>
    void forEachCorner(Visit visit) const {
        const bool mirrored = determinant(glm::dmat3(worldFromMesh)) < 0;
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            if (face.mNumIndices != 3) continue;
            for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) visit(face.mIndices[corner]);
        }
    }
    /// Refuses one that is not finite.
    [[nodiscard]] glm::dvec3 position(unsigned vertex) const;
};

enum class Import { kPositions, kLooks };

class ImportedScene {
public:
    /// Call it inside `readFile`. It refuses a file that is damaged, too large or without triangles.
    ImportedScene(const std::filesystem::path& file, std::istream& stream, Import what);

    [[nodiscard]] const aiScene& scene() const { return *importer_.GetScene(); }
    /// Each has triangles.
    [[nodiscard]] std::span<const MeshInstance> instances() const { return instances_; }
    [[nodiscard]] std::uint64_t triangles() const { return triangles_; }

private:
    Assimp::Importer importer_;
    std::vector<MeshInstance> instances_;
    std::uint64_t triangles_ = 0;
};

}  // namespace sward
