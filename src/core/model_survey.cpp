#include "core/model_survey.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "core/model_texture.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kModelLimit = 1e5;
constexpr double kMaxLevelTriangles = 4e6;

void checkPart(const Check& check, const ModelPart& part, std::size_t materials) {
    if (part.material >= materials) check.refuse("has a part", "whose material does not exist");
    if (part.indices.size() % 3 != 0) check.refuse("has a part", "whose indices are not in threes");
    if (std::ranges::any_of(part.indices, [&](uint index) { return index >= part.vertices.size(); }))
        check.refuse("has an index", "past the end of its vertices");
    for (const ModelVertex& vertex : part.vertices) {
        for (const float value : vertex.position) check.within("positions", value, -kModelLimit, kModelLimit);
        for (const float value : vertex.normal) check.within("normals", value, -kModelLimit, kModelLimit);
        for (const float value : vertex.uv) check.within("texture coordinates", value, -kModelLimit, kModelLimit);
        check.within("vertex colours", vertex.color, kTintLimit);
    }
}

void checkMaterial(const Check& check, const Material& material) {
    if (material.color) check.within("colours", *material.color, 1);
    check.within("cutoffs", material.cutoff, 0, 1);
    const Raster<Texel>* texture = material.texture.get();
    if (texture != nullptr &&
        (texture->samples.empty() || texture->samples.size() != std::size_t{texture->columns} * texture->rows))
        check.refuse("has a texture", "that does not hold columns times rows texels");
}

/// Calls `visit(position, colour, area)` for some points of a triangle. The area leaves out holes.
template <class Visit>
void samplePoints(const ModelPart& part, const Material& material, uint triangle, Visit visit) {
    const uint count = material.texture ? 32 : 1;
    const float area = length(areaVector(cornersOf(part, triangle))) / static_cast<float>(count);
    for (uint i = 0; i < count; ++i) {
        vec2 at = dvec2(rankPoint(swardHash(triangle), i)) / 0x1p32;
        if (at.x + at.y > 1) at = 1.0f - at;
        const vec3 shares(1 - at.x - at.y, at);
        vec3 position(0);
        vec3 color(0);
        vec2 uv(0);
        for (int corner = 0; corner < 3; ++corner) {
            const ModelVertex& vertex = part.vertices[part.indices[3 * triangle + static_cast<uint>(corner)]];
            position += toVec(vertex.position) * shares[corner];
            color += toVec(vertex.color) * shares[corner];
            uv += vec2(vertex.uv[0], vertex.uv[1]) * shares[corner];
        }
        const vec4 texel = texelAt(material, uv);
        visit(position, color * vec3(texel), area * texel.a);
    }
}

}  // namespace

ModelSurvey checkedSurvey(const Model& model) {
    const std::string owner = "model \"" + model.name + "\": ";
    const Check check(owner);
    for (const Material& material : model.materials) checkMaterial(check, material);
    check.within("the number of variants", static_cast<double>(model.variants.size()), 1, 65535);
    for (const ModelVariant& variant : model.variants) {
        check.within("the number of levels", static_cast<double>(variant.levels.size()), 1, kMaxLevels);
        float error = 0;
        for (const ModelLevel& level : variant.levels) {
            check.within("errors, which rise from level to level,", level.error, error, kModelLimit);
            error = level.error;
            for (const ModelPart& part : level.parts) checkPart(check, part, model.materials.size());
            check.within("the number of triangles", static_cast<double>(triangleCount(level)), 1, kMaxLevelTriangles);
        }
    }
    ModelSurvey survey(model);
    if (!std::isnormal(survey.leafArea))
        check.refuse("it is empty:", "its triangles have no area, or its textures cut all of it away");
    return survey;
}

std::size_t findModel(std::span<const Model> models, const std::string& name, const std::string& key) {
    std::string names;
    for (std::size_t i = 0; i < models.size(); ++i) {
        if (models[i].name == name) return i;
        names += (i == 0 ? "\"" : ", \"") + models[i].name + "\"";
    }
    Check().refuse(key, "is \"" + name + "\", but the models are: " + (names.empty() ? "none" : names));
}

float sizeOf(const ModelVariant& variant) {
    const Bounds bounds = boundsOf(variant.levels.front());
    const float width = max(bounds.extent().x, bounds.extent().z);
    return bounds.high.y > width / 8 ? bounds.high.y : max(width, 1e-6f);
}

ModelSurvey::ModelSurvey(const Model& model) {
    std::array<vec3, 2> painted{};
    std::array<vec3, 2> plain{};
    vec2 areas(1e-30f);
    float fullness = 0;
    float balance = 0;
    for (const ModelVariant& variant : model.variants) {
        const Bounds bounds = boundsOf(variant.levels.front());
        size = max(size, sizeOf(variant));
        extents.emplace_back(max(bounds.extent().x, bounds.extent().z), bounds.high.y);
        for (const ModelLevel& level : variant.levels) {
            const Bounds reach = boundsOf(level);
            radius = max(radius, length(max(-reach.low, reach.high)));
        }
        for (const ModelPart& part : variant.levels.front().parts) {
            const Material& material = model.materials[part.material];
            for (const Piece& piece : piecesOf(part)) {
                fullness += piece.volume / max(bounds.extent().x * bounds.extent().y * bounds.extent().z, 1e-30f);
                const auto add = [&](vec3 position, vec3 color, float area) {
                    // Only half of a solid faces the eye.
                    if (piece.volume > 0) solidShare += area /= 2;
                    const uint half = position.y > bounds.middle().y ? 1 : 0;
                    (material.color ? painted : plain)[half] +=
                        color * toVec(material.color.value_or(Color{1, 1, 1})) * area;
                    areas[static_cast<int>(half)] += area;
                    balance += area * (position.y - bounds.low.y) / max(bounds.extent().y, 1e-30f);
                    leafArea += area;
                };
                for (const uint triangle : piece.triangles) samplePoints(part, material, triangle, add);
            }
        }
    }
    for (uint half = 0; half < 2; ++half) {
        // A half with no area takes the other's colour.
        const uint from = areas[static_cast<int>(half)] > 1e-3f * leafArea ? half : 1 - half;
        colors[half] = {painted[from] / areas[static_cast<int>(from)], plain[from] / areas[static_cast<int>(from)]};
    }
    const auto count = static_cast<float>(model.variants.size());
    solidShare /= areas.x + areas.y;
    bulky = fullness / count > 0.25f && balance < 0.55f * leafArea;
    leafArea /= count;
}

Species standInFor(const Species& species, const ModelSurvey& survey) {
    Species blade = species;
    const float widthShare = survey.leafArea / (survey.size * survey.size);
    blade.width = {species.height.min * widthShare, species.height.max * widthShare};
    blade.tipWidth = 1;
    blade.lean = 15;
    blade.droop = 40;
    blade.head = {};
    blade.translucency *= 1 - survey.solidShare;
    blade.rootColor = toColor(survey.colors[0].with(species.rootColor));
    blade.tipColor = toColor(survey.colors[1].with(species.tipColor));
    blade.dryColor = toColor(survey.colors[1].with(species.dryColor));
    if (standsApart(species)) blade.selfShadow = 0;
    return blade;
}

}  // namespace sward
