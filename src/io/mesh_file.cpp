#include "io/mesh_file.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/imported_scene.hpp"

namespace sward {
namespace {

constexpr std::array<std::string_view, 4> kExtensions{".gltf", ".glb", ".obj", ".fbx"};

void append(const MeshInstance& instance, TriangleMesh& out) {
    constexpr std::uint32_t kUnused = ~0U;
    std::vector<std::uint32_t> placed(instance.mesh->mNumVertices, kUnused);
    instance.forEachCorner([&](unsigned vertex) {
        if (placed[vertex] == kUnused) {
            const glm::dvec3 p = instance.position(vertex);
            placed[vertex] = static_cast<std::uint32_t>(out.positions.size());
            out.positions.push_back({p.x, p.y, p.z});
        }
        out.indices.push_back(placed[vertex]);
    });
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
        const ImportedScene imported(file, stream, Import::kPositions);
        TriangleMesh mesh;
        mesh.indices.reserve(3 * imported.triangles());
        for (const MeshInstance& instance : imported.instances()) append(instance, mesh);
        return mesh;
    });
}

}  // namespace sward
