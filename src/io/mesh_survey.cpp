#include "io/mesh_survey.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/mesh_file.hpp"

namespace sward {
namespace {

using nlohmann::json;

/// assimp follows nesting by recursion.
void checkDepth(std::size_t depth) {
    constexpr std::size_t kMaxDepth = 256;
    if (depth > kMaxDepth) refuse("it is nested deeper than the limit of " + std::to_string(kMaxDepth));
}

json parseJson(auto&& source) {
    return json::parse(source, [](int depth, json::parse_event_t, json&) {
        checkDepth(static_cast<std::size_t>(depth));
        return true;
    });
}

void surveyNodes(const json& nodes) {
    // A pass takes each node's children one deeper than it, so a loop of nodes never settles.
    std::vector<std::size_t> depths(nodes.size());
    for (bool settled = false; !std::exchange(settled, true);) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!nodes.at(i).contains("children")) continue;
            for (const std::size_t child : nodes[i]["children"]) {
                if (child >= depths.size()) refuse("a node has a child that is not there");
                if (depths[child] > depths[i]) continue;
                checkDepth(depths[child] = depths[i] + 1);
                settled = false;
            }
        }
    }
}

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
    surveyNodes(gltf.value("nodes", json::array()));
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

std::string takeText(std::istream& in, std::size_t bytes) {
    std::string text(bytes, ' ');
    if (!in.read(text.data(), static_cast<std::streamsize>(bytes))) refuse("it ends too soon");
    return text;
}

/// Little-endian.
std::uint64_t takeNumber(std::istream& in, std::size_t bytes) {
    std::uint64_t number = 0;
    const std::string text = takeText(in, bytes);
    for (std::size_t i = 0; i < bytes; ++i) number |= std::uint64_t{static_cast<unsigned char>(text[i])} << (8 * i);
    return number;
}

json jsonOfGlb(std::istream& in, std::uint64_t fileBytes) {
    if (takeText(in, 4) != "glTF" || takeNumber(in, 4) != 2) refuse("it is not a binary glTF 2 file");
    const std::uint64_t length = takeNumber(in, 4);
    const std::uint64_t jsonLength = takeNumber(in, 4);
    if (std::max(length, jsonLength) > fileBytes) refuse("it ends too soon");
    if (takeText(in, 4) != "JSON") refuse("it does not start with its JSON");
    return parseJson(takeText(in, jsonLength));
}

/// The corners of all polygons. Their lists are compressed, but each one's length is not.
std::uint64_t cornersInBinaryFbx(std::istream& in, std::uint64_t fileBytes) {
    const std::size_t width = takeNumber(in, 4) < 7500 ? 4 : 8;
    std::uint64_t corners = 0;
    // A record is where it ends, its number of values, their length, its name, the values, and then its own records.
    // An empty record closes each list of them.
    for (std::uint64_t objectsEnd = 0;;) {
        const auto start = static_cast<std::uint64_t>(in.tellg());
        const std::uint64_t end = takeNumber(in, width);
        takeNumber(in, width);
        const std::uint64_t valueBytes = takeNumber(in, width);
        const std::string name = takeText(in, takeNumber(in, 1));
        if (end == 0 && start >= objectsEnd) return corners;
        if (end == 0) continue;
        if (std::max(end, valueBytes) > fileBytes) refuse("it ends too soon");
        if (end <= start) refuse("it is damaged");
        if (name == "Objects") objectsEnd = end;
        const std::uint64_t children = static_cast<std::uint64_t>(in.tellg()) + valueBytes;
        if (name == "PolygonVertexIndex" && takeText(in, 1) == "i") corners += takeNumber(in, 4);
        in.seekg(static_cast<std::streamoff>(name == "Objects" || name == "Geometry" ? children : end));
    }
}

std::uint64_t cornersInTextFbx(std::istream& in) {
    constexpr std::string_view kList = "PolygonVertexIndex: *";
    std::uint64_t corners = 0;
    std::size_t depth = 0;
    for (std::string line; std::getline(in, line);) {
        for (const char letter : line) {
            if (letter == '{') checkDepth(++depth);
            if (letter == '}' && depth > 0) --depth;
        }
        const std::size_t found = line.find(kList);
        std::uint32_t count = 0;
        if (found != std::string::npos) std::from_chars(&line[found + kList.size()], line.data() + line.size(), count);
        corners += count;
    }
    return corners;
}

void surveyFbx(std::istream& in, std::uint64_t fileBytes) {
    constexpr std::size_t kMarkBytes = 23;
    const bool binary = takeText(in, kMarkBytes).starts_with("Kaydara FBX Binary");
    // Larger polygons have more triangles for each corner, so this is the fewest that there can be.
    checkTriangleCount((binary ? cornersInBinaryFbx(in, fileBytes) : cornersInTextFbx(in)) / 3);
}

}  // namespace

void checkTriangleCount(std::uint64_t count) {
    if (count > kMaxMeshTriangles)
        refuse("it has more than the limit of " + std::to_string(kMaxMeshTriangles) + " triangles");
}

void surveyMesh(const std::filesystem::path& file, std::istream& in) {
    const std::uint64_t bytes = std::filesystem::file_size(file);
    checkFileSize(file, kMaxMeshFileBytes >> 20U, "a mesh");
    const std::string extension = extensionOf(file);
    try {
        if (extension == ".obj") surveyObj(in);
        if (extension == ".fbx") surveyFbx(in, bytes);
        if (extension == ".gltf") surveyGltf(parseJson(in));
        if (extension == ".glb") surveyGltf(jsonOfGlb(in, bytes));
    } catch (const json::exception& error) {
        // The message can quote a whole embedded buffer.
        refuse("its JSON is damaged or cut short: " + std::string(error.what()).substr(0, 160));
    }
}

}  // namespace sward
