#include "io/model_materials.hpp"

#include <assimp/GltfMaterial.h>
#include <stb_image.h>

#include <algorithm>
#include <cstring>

#include "io/files.hpp"

namespace sward {
namespace {

constexpr int kMaxPictureSide = 8192;
constexpr std::uintmax_t kMaxPictureBytes = 300U << 20U;

Picture decode(const void* data, std::size_t size) {
    const auto* bytes = static_cast<const stbi_uc*>(data);
    int columns = 0;
    int rows = 0;
    stbi_info_from_memory(bytes, static_cast<int>(size), &columns, &rows, nullptr);
    if (std::max(columns, rows) > kMaxPictureSide)
        refuse("it is over the limit of " + std::to_string(kMaxPictureSide) + " texels a side");
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(bytes, static_cast<int>(size), &columns, &rows, nullptr, 4), stbi_image_free);
    if (!decoded) refuse(std::string("it is not a whole PNG, JPEG, TGA or BMP picture: ") + stbi_failure_reason());
    Raster<Texel> picture{static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows), {}};
    picture.samples.resize(std::size_t{picture.columns} * picture.rows);
    std::memcpy(picture.samples.data(), decoded.get(), std::span(picture.samples).size_bytes());
    return std::make_shared<const Raster<Texel>>(std::move(picture));
}

/// An opacity map has it in its alpha or, if that is full, in its shade.
Picture withOpacity(const Picture& color, const Raster<Texel>& opacity) {
    const bool hasAlpha = std::ranges::any_of(opacity.samples, [](const Texel& texel) { return texel[3] < 255; });
    Raster<Texel> both =
        color ? *color : Raster<Texel>{opacity.columns, opacity.rows, {opacity.samples.size(), {255, 255, 255}}};
    for (std::uint32_t i = 0; i < both.samples.size(); ++i) {
        both.samples[i][3] = opacity.at(i % both.columns * opacity.columns / both.columns,
                                        i / both.columns * opacity.rows / both.rows)[hasAlpha ? 3 : 0];
    }
    return std::make_shared<const Raster<Texel>>(std::move(both));
}

/// glTF escapes the bytes of a file's name as a URI does.
std::string unescaped(const std::string& uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned byte = static_cast<unsigned char>(uri[i]);
        if (byte == '%' && i + 2 < uri.size() && std::from_chars(&uri[i + 1], &uri[i + 3], byte, 16).ptr == &uri[i + 3])
            i += 2;
        name.push_back(static_cast<char>(byte));
    }
    return name;
}

template <class Value>
Value valueOr(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value usual) {
    material.Get(key, type, index, usual);
    return usual;
}

}  // namespace

Picture readPicture(const std::filesystem::path& file) {
    return readFile(file, [&](std::istream& stream) {
        if (std::filesystem::file_size(file) > kMaxPictureBytes) refuse("it is too large for a texture");
        const std::string bytes(std::istreambuf_iterator<char>(stream), {});
        return decode(bytes.data(), bytes.size());
    });
}

bool MaterialReader::isGltf() const {
    return extensionOf(file_).starts_with(".gl");
}

std::optional<Color> MaterialReader::colorOf(unsigned index) const {
    const aiMaterial& material = *scene_.mMaterials[index];
    const aiColor3D color = valueOr(material, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
    // assimp makes one up where a file has none: the last of a glTF's, and a grey one for an OBJ's that is missing.
    const bool madeUp = isGltf() ? index + 1 == scene_.mNumMaterials
                                 : material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME) || color == aiColor3D(0.6f);
    if (madeUp) return std::nullopt;
    return Color{std::clamp(color.r, 0.0f, 1.0f), std::clamp(color.g, 0.0f, 1.0f), std::clamp(color.b, 0.0f, 1.0f)};
}

Picture MaterialReader::pictureOf(const aiMaterial& material, aiTextureType type, unsigned* uvChannel) {
    aiString path;
    if (material.GetTexture(type, 0, &path, nullptr, uvChannel) != AI_SUCCESS || path.length == 0) return nullptr;
    Picture& picture = pictures_[path.C_Str()];
    if (picture) return picture;
    try {
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str()))
            return picture = decode(embedded->pcData, embedded->mWidth);
        const std::string name = isGltf() ? unescaped(path.C_Str()) : path.C_Str();
        std::filesystem::path file = findFile(file_.parent_path(), name);
        // Exporters write where the picture was on the artist's own disk.
        if (!exists(file)) file = findFile(file_.parent_path(), name.substr(name.find_last_of("/\\") + 1));
        return picture = readPicture(file);
    } catch (const Error& error) {
        refuse("its texture \"" + std::string(path.C_Str()) + "\": " + error.what());
    }
}

MaterialReader::Use MaterialReader::useOf(const aiMesh& mesh) {
    const auto [found, isNew] = uses_.try_emplace({mesh.mMaterialIndex, mesh.HasVertexColors(0)});
    Use& use = found->second;
    if (!isNew) return use;
    const aiMaterial& source = *scene_.mMaterials[mesh.mMaterialIndex];
    Material material{colorOf(mesh.mMaterialIndex), replacement_, 0.5f};
    if (!replacement_) {
        material.texture = pictureOf(source, aiTextureType_DIFFUSE, &use.uvChannel);
        const Picture opacity = pictureOf(source, aiTextureType_OPACITY, nullptr);
        // Only glTF multiplies a texture by the colour. Elsewhere the texture takes its place.
        if (material.texture && !isGltf()) material.color.reset();
        if (opacity && opacity != material.texture) material.texture = withOpacity(material.texture, *opacity);
        const std::string mode = valueOr(source, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
        if (mode == "OPAQUE") material.cutoff = 0;
        if (mode == "MASK") material.cutoff = std::clamp(valueOr(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f), 0.0f, 1.0f);
    }
    if (replacement_ || (!material.color && (material.texture || mesh.HasVertexColors(0)))) material.color = {1, 1, 1};
    use.material = static_cast<std::uint32_t>(materials.size());
    materials.push_back(std::move(material));
    return use;
}

}  // namespace sward
