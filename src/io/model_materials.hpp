// The materials of a mesh file, and their pictures.
#pragma once

#include <map>

#include "io/imported_scene.hpp"
#include "sward/model.hpp"

namespace sward {

using Picture = std::shared_ptr<const Raster<Texel>>;

/// A PNG, JPEG, TGA or BMP file. Throws an `Error` that names it.
Picture readPicture(const std::filesystem::path& file);

/// Reads those of a file's materials that are used, and each picture once.
class MaterialReader {
public:
    /// `replacement`, unless it is null, is the texture of every material.
    MaterialReader(const aiScene& scene, std::filesystem::path file, Picture replacement)
        : scene_(scene), file_(std::move(file)), replacement_(std::move(replacement)) {}

    struct Use {
        std::uint32_t material = 0;  ///< Among `materials`.
        unsigned uvChannel = 0;
    };
    Use useOf(const aiMesh& mesh);

    std::vector<Material> materials;

private:
    [[nodiscard]] bool isGltf() const;
    [[nodiscard]] std::optional<Color> colorOf(unsigned index) const;
    Picture pictureOf(const aiMaterial& material, aiTextureType type, unsigned* uvChannel);

    const aiScene& scene_;
    std::filesystem::path file_;
    Picture replacement_;
    std::map<std::pair<unsigned, bool>, Use> uses_;
    std::map<std::string, Picture> pictures_;
};

}  // namespace sward
