#include "sward/model_file.hpp"

#include <algorithm>
#include <numeric>
#include <regex>
#include <set>

#include <glm/gtc/matrix_transform.hpp>

#include "core/check.hpp"
#include "core/model_survey.hpp"
#include "io/files.hpp"
#include "io/grown_textures.hpp"
#include "io/model_materials.hpp"

namespace sward {
namespace {

using namespace shader;

/// A file's second level is given an error of its plant's diagonal over this, and each later one twice the last's.
constexpr float kSecondLevelFineness = 400;

constexpr float kBrightestMean = 0.3f;

/// The meshes of one node.
struct Object {
    const aiNode* node = nullptr;
    std::string family;  ///< Its name less the level's, if it has a level.
    std::optional<int> level;
    ModelLevel geometry;
    Bounds bounds;
};

/// A level is in the name of the node or of one above it, as in "Oak_LOD1".
void findLevel(Object& object) {
    static const std::regex kLevel(R"([ _.-]*lod[ _]?(\d{1,2})(?!\d))", std::regex::icase);
    for (const aiNode* node = object.node; node != nullptr && !object.level; node = node->mParent) {
        const std::string name = std::string(node->mName.C_Str()).substr(0, 200);
        std::smatch match;
        if (!std::regex_search(name, match, kLevel)) continue;
        object.level = std::stoi(match.str(1));
        object.family = match.prefix().str();
    }
}

ModelPart partOf(const MeshInstance& instance, MaterialReader::Use use) {
    const aiMesh& mesh = *instance.mesh;
    const dmat3 normalMatrix = transpose(inverse(dmat3(instance.worldFromMesh)));
    ModelPart part{.material = use.material, .vertices = std::vector<ModelVertex>(mesh.mNumVertices)};
    instance.forEachCorner([&](unsigned index) {
        part.indices.push_back(index);
        ModelVertex& vertex = part.vertices[index];
        vertex.position = toArray(instance.position(index));
        if (mesh.HasNormals()) {
            const aiVector3D& n = mesh.mNormals[index];
            const dvec3 normal = normalMatrix * dvec3(n.x, n.y, n.z);
            if (std::isnormal(length(normal))) vertex.normal = toArray(normalize(normal));
        }
        if (mesh.HasTextureCoords(use.uvChannel))
            vertex.uv = {mesh.mTextureCoords[use.uvChannel][index].x, 1 - mesh.mTextureCoords[use.uvChannel][index].y};
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& color = mesh.mColors[0][index];
            vertex.color = toColor(clamp(vec3(color.r, color.g, color.b), 0.0f, 1.0f));
        }
    });
    return part;
}

std::vector<Object> objectsOf(const ImportedScene& imported, const ModelOptions& options, MaterialReader& materials) {
    const dmat4 turn = options.up == UpAxis::kZ ? dmat4(dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)) : dmat4(1);
    std::vector<Object> objects;
    for (MeshInstance instance : imported.instances()) {
        instance.worldFromMesh = scale(turn, dvec3(options.scale)) * instance.worldFromMesh;
        if (objects.empty() || objects.back().node != instance.node)
            findLevel(objects.emplace_back(Object{instance.node}));
        objects.back().geometry.parts.push_back(partOf(instance, materials.useOf(*instance.mesh)));
    }
    for (Object& object : objects) object.bounds = boundsOf(object.geometry);
    return objects;
}

bool overlap(const Bounds& a, const Bounds& b) {
    const vec3 gap = max(a.low - b.high, b.low - a.high);
    return max(gap.x, gap.z) <= 0.05f * min(length(a.extent()), length(b.extent()));
}

/// For each object, the first of those that make a plant with it.
std::vector<std::size_t> plantsOf(std::span<const Object> objects, Variants variants) {
    std::vector<std::size_t> plants(objects.size());
    if (variants == Variants::kOne) return plants;
    Check().within("the number of objects to sort into variants", static_cast<double>(objects.size()), 1, 2000);
    std::ranges::iota(plants, 0);
    for (std::size_t b = 0; b < objects.size(); ++b) {
        for (std::size_t a = 0; a < b; ++a) {
            const bool kin = objects[a].level && objects[b].level && objects[a].family == objects[b].family;
            if (plants[a] == plants[b] ||
                (!kin && (variants != Variants::kApart || !overlap(objects[a].bounds, objects[b].bounds))))
                continue;
            const auto [first, second] = std::minmax({plants[a], plants[b]});
            std::ranges::replace(plants, second, first);
        }
    }
    return plants;
}

void move(ModelLevel& level, vec3 offset) {
    for (ModelPart& part : level.parts) {
        for (ModelVertex& vertex : part.vertices) vertex.position = toArray(toVec(vertex.position) + offset);
    }
}

/// Parts of one material are joined, so that leaves which were separate objects can be thinned together.
void join(const ModelLevel& from, ModelLevel& to) {
    for (const ModelPart& part : from.parts) {
        auto same = std::ranges::find(to.parts, part.material, &ModelPart::material);
        if (same == to.parts.end()) same = to.parts.insert(same, {part.material});
        for (const uint index : part.indices) same->indices.push_back(index + static_cast<uint>(same->vertices.size()));
        same->vertices.insert(same->vertices.end(), part.vertices.begin(), part.vertices.end());
    }
}

ModelVariant variantOf(std::span<const Object* const> objects) {
    std::set<int> numbers;
    for (const Object* object : objects) {
        if (object->level) numbers.insert(*object->level);
    }
    if (numbers.empty()) numbers = {0};
    ModelVariant variant;
    for (const int number : numbers) {
        ModelLevel& level = variant.levels.emplace_back();
        for (const Object* object : objects) {
            if (object->level.value_or(number) == number) join(object->geometry, level);
        }
        if (variant.levels.size() == 1) continue;
        // Artists often lay the levels out in a row.
        const Bounds first = boundsOf(variant.levels.front());
        if (!overlap(first, boundsOf(level))) move(level, (first.middle() - boundsOf(level).middle()) * vec3(1, 0, 1));
        level.error =
            std::ldexp(length(first.extent()) / kSecondLevelFineness, static_cast<int>(variant.levels.size()) - 2);
    }
    return variant;
}

vec3 footOf(const ModelLevel& level, bool bulky, std::optional<float> sink) {
    const Bounds bounds = boundsOf(level);
    const vec3 extent = bounds.extent();
    const bool flat = extent.y < max(extent.x, extent.z) / 8;
    Bounds base;
    for (const ModelPart& part : level.parts) {
        for (const uint index : part.indices) {
            const vec3 position = toVec(part.vertices[index].position);
            if (bulky || flat || position.y <= bounds.low.y + 0.1f * extent.y) base.add(position);
        }
    }
    // What is quite flat would fight the ground for its depth.
    const float lift = flat && !bulky && !sink ? max(0.01f * max(extent.x, extent.z) - extent.y, 0.0f) : 0;
    return {base.middle().x, bounds.low.y + sink.value_or(bulky ? 0.2f : 0.01f) * extent.y - lift, base.middle().z};
}

/// Upright quads that each span a whole picture, and have none, are cards of grass.
bool areBareCards(const Model& model) {
    const auto isCard = [](const ModelPart& part, const Piece& piece) {
        Bounds uvs;
        for (const uint triangle : piece.triangles) {
            for (const uint index : std::span(part.indices).subspan(3 * triangle, 3))
                uvs.add({part.vertices[index].uv[0], part.vertices[index].uv[1], 0});
        }
        return piece.triangles.size() <= 8 && piece.volume == 0 && min(uvs.extent().x, uvs.extent().y) > 0.9f &&
               piece.bounds.extent().y > 0.2f * length(piece.bounds.extent());
    };
    return std::ranges::all_of(model.variants.front().levels.front().parts, [&](const ModelPart& part) {
        return !model.materials[part.material].color &&
               std::ranges::all_of(piecesOf(part), [&](const Piece& piece) { return isCard(part, piece); });
    });
}

Model readModel(const std::filesystem::path& file, std::istream& stream, const ModelOptions& options, Picture texture) {
    const ImportedScene imported(file, stream, Import::kLooks);
    MaterialReader materials(imported.scene(), file, std::move(texture));
    const std::vector<Object> objects = objectsOf(imported, options, materials);
    const std::vector<std::size_t> plants = plantsOf(objects, options.variants);
    Model model{.name = file.filename().string(), .materials = std::move(materials.materials)};
    for (const std::size_t plant : std::set(plants.begin(), plants.end())) {
        std::vector<const Object*> members;
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (plants[i] == plant) members.push_back(&objects[i]);
        }
        model.variants.push_back(variantOf(members));
    }
    if (areBareCards(model)) std::ranges::fill(model.materials, Material{.texture = bladesTexture(), .cutoff = 0.5f});

    const ModelSurvey survey = checkedSurvey(model);
    const vec3 mean = (survey.colors[0].painted + survey.colors[1].painted) / 2.0f;
    const float brightness =
        options.brightness.value_or(kBrightestMean / std::max({mean.r, mean.g, mean.b, kBrightestMean}));
    for (Material& material : model.materials) {
        if (material.color) material.color = toColor(toVec(*material.color) * brightness);
    }
    for (ModelVariant& variant : model.variants) {
        const vec3 foot = options.pivot == Pivot::kBase
                              ? footOf(variant.levels.front(), survey.bulky, options.sink)
                              : vec3(0, options.sink.value_or(0) * boundsOf(variant.levels.front()).extent().y, 0);
        for (ModelLevel& level : variant.levels) move(level, -foot);
    }
    addLevels(model);
    return model;
}

}  // namespace

Model loadModel(const std::filesystem::path& file, const ModelOptions& options) {
    Check().within("mesh_scale", options.scale, 1e-6, 1e6);
    Check().within("brightness", options.brightness.value_or(1), 0, 1);
    Check().within("sink", options.sink.value_or(0), -1, 0.9);
    const Picture texture = options.texture.empty() ? nullptr : readPicture(options.texture);
    return readFile(file, [&](std::istream& stream) { return readModel(file, stream, options, texture); });
}

}  // namespace sward
