#include "core/model_book.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "core/model_packer.hpp"

namespace sward {
namespace {

using namespace shader;

/// A grid square's side beside that of a patch's footprint, so that a round or square patch covers it at any angle.
constexpr float kSpacingShare = 0.72f;

void checkKind(const PlacedKind& kind, const Check& check) {
    check.within("range", kind.range, 1, 20000);
    check.within("stiffness", kind.stiffness, 0.1, kRigid);
    check.within("translucency", kind.translucency, 0, 1);
    check.within("color", kind.color, 1);
}

void checkPatches(const FieldDesc& field) {
    const NearPatches& patches = *field.patches;
    const Check check("patches.");
    check.within("range", patches.range, 1, 100);
    check.within("tolerance", patches.tolerance, 0.001, 10);
    if (patches.species.empty()) check.refuse("species", "must name at least one");
    for (const uint index : patches.species) {
        if (index >= std::min(field.species.size(), kMaxSpecies) || !field.species[index].model.empty())
            check.refuse("species", "has " + std::to_string(index) + ", which is not a species of blades");
    }
    const auto* terrain = std::get_if<Terrain>(&field.ground);
    const auto* mesh = std::get_if<MeshGround>(&field.ground);
    if (terrain != nullptr && terrain->heights.samples.empty())
        Check().refuse("patches", "need a copy of the terrain's height samples on the CPU");
    if (mesh != nullptr && (mesh->centre || mesh->up.x != 0 || mesh->up.y <= 0 || mesh->up.z != 0))
        Check().refuse("patches", "need ground whose up is +Y");
}

}  // namespace

ModelBook::ModelBook(const FieldDesc& field) {
    // Materials come first, so that their numbers are small. Record 0 of anything stands for none.
    std::vector<uint> firstMaterials{1};
    for (std::size_t i = 0; i < field.models.size(); ++i) {
        const Model& model = field.models[i];
        if (findModel(field.models, model.name, {}) != i) Check().refuse("models", "repeat \"" + model.name + "\"");
        surveys_.push_back(checkedSurvey(model));
        firstMaterials.push_back(firstMaterials.back() + static_cast<uint>(model.materials.size()));
    }
    Check().within("the number of materials", firstMaterials.back() - 1, 0, kMaxMaterials - 1);
    words_.resize(firstMaterials.back() * sizeof(MeshMaterial) / sizeof(uint));
    const auto append = [&](const MeshModel& model) { return appendRecords(words_, std::span(&model, 1)); };
    std::vector<MeshModel> packed;
    for (std::size_t i = 0; i < field.models.size(); ++i) {
        packMaterials(field.models[i], firstMaterials[i], words_);
        records_.push_back(append(packed.emplace_back(packVariants(field.models[i], firstMaterials[i], words_))));
    }

    for (const PlacedKind& kind : field.placedKinds) {
        const std::string owner = "placed.kind." + std::to_string(kinds_.size()) + ".";
        checkKind(kind, Check(owner));
        const std::size_t model = findModel(field.models, kind.model, owner + "model");
        MeshModel record = packed[model];
        record.color = toVec(kind.color);
        record.kind = static_cast<uint>(kinds_.size());
        record.range = kind.range;
        record.compliance = 1 / kind.stiffness;
        record.translucency = kind.translucency;
        kinds_.push_back({model, append(record)});
    }

    if (!field.patches) return;
    checkPatches(field);
    const std::size_t model = findModel(field.models, field.patches->model, "patches.model");
    const PatchShape& shape = patch_.emplace(field.models[model]);
    patchParams_ = {.spacing = max(kSpacingShare * std::sqrt(shape.area), 0.6f),
                    .footprintTexel = shape.texel,
                    .reach = shape.rootRadius + 3 * shape.height,
                    .model = append(packTufts(field.models[model], shape, firstMaterials[model], words_)),
                    .footprint = appendRecords<uint>(words_, shape.footprint),
                    .species = field.patches->species.front(),
                    .tolerance = field.patches->tolerance};
    for (const uint species : field.patches->species) patchParams_.hidden |= 1U << species;
}

}  // namespace sward
