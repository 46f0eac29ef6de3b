#include "io/mesh_survey.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/mesh_file.hpp"

namespace sward {
namespace {

using nlohmann::json;

std::uint64_t wordsIn(std::string_view line) {
    std::uint64_t words = 0;
    for (std::size_t i = 0; i < line.size(); ++i) words += line[i] > ' ' && (i == 0 || line[i - 1] <= ' ') ? 1U : 0U;
    return words;
}

void surveyObj(std::istream& in) {
    std::uint64_t triangles = 0;
    for (std::string line; std::getline(in, line);) {
        const bool face = line.starts_with('f');
        // The format has no end mark, so only a cut in the midst of the last line shows.
        if (in.eof() && (face ? wordsIn(line) < 4 || line.ends_with('/') : line.starts_with('v')))
            refuse("it ends too soon");
        if (face) checkTriangleCount(triangles += std::max<std::uint64_t>(wordsIn(line), 3) - 3);
    }
}

void surveyGltf(const json& gltf) {
    for (const json& extension : gltf.value("extensionsUsed", json::array())) {
        if (extension == "EXT_mesh_gpu_instancing" || extension == "EXT_meshopt_compression" ||
            extension == "KHR_meshopt_compression" || extension == "KHR_mesh_quantization")
            refuse("it uses " + extension.get<std::string>() + "; export it without that extension");
    }
    constexpr int kTriangles = 4;  // Points and lines come before it, and strips and fans after.
    std::uint64_t triangles = 0;
    for (const json& mesh : gltf.value("meshes", json::array())) {
        for (const json& primitive : mesh.at("primitives")) {
            const int mode = primitive.value("mode", kTriangles);
            const json corners = primitive.value("indices", primitive.at("attributes").value("POSITION", json()));
            if (mode < kTriangles || corners.is_null()) continue;
            const auto count = gltf.at("accessors").at(corners.get<std::size_t>()).at("count").get<std::uint64_t>();
            checkTriangleCount(triangles += mode == kTriangles ? count / 3 : std::max<std::uint64_t>(count, 2) - 2);
        }
    }
}

/// A GLB starts with five little-endian words: its mark, its version, its length, and its JSON's length and mark.
json jsonOfGlb(std::istream& in, std::uint64_t fileBytes) {
    std::array<unsigned char, 20> header{};
    in.read(reinterpret_cast<char*>(header.data()), header.size());
    const auto word = [&](std::size_t index) {
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < 4; ++i) value |= std::uint64_t{header[4 * index + i]} << (8 * i);
        return value;
    };
    if (in && (word(0) != 0x46546C67 || word(1) != 2)) refuse("it is not a binary glTF 2 file");
    if (!in || std::max(word(2), header.size() + word(3)) > fileBytes) refuse("it ends too soon");
    std::string text(word(3), ' ');
    in.read(text.data(), static_cast<std::streamsize>(text.size()));
    return json::parse(text);
}

}  // namespace

void checkTriangleCount(std::uint64_t count) {
    if (count > kMaxMeshTriangles)
        refuse("it has more than the limit of " + std::to_string(kMaxMeshTriangles) + " triangles");
}

void surveyMesh(const std::filesystem::path& file, std::istream& in) {
    const std::uint64_t bytes = std::filesystem::file_size(file);
    if (bytes > kMaxMeshFileBytes)
        refuse("it is larger than the limit of " + std::to_string(kMaxMeshFileBytes >> 20U) + " MiB for a mesh");
    const std::string extension = extensionOf(file);
    try {
        if (extension == ".obj") surveyObj(in);
        if (extension == ".gltf") surveyGltf(json::parse(in));
        if (extension == ".glb") surveyGltf(jsonOfGlb(in, bytes));
    } catch (const json::exception& error) {
        // The message can quote a whole embedded buffer.
        refuse("its JSON is damaged or cut short: " + std::string(error.what()).substr(0, 160));
    }
}

}  // namespace sward
