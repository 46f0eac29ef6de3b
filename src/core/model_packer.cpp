#include "core/model_packer.hpp"

#include <algorithm>
#include <utility>

#include "core/model_survey.hpp"
#include "core/model_texture.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr std::size_t kMaterialWords = sizeof(MeshMaterial) / sizeof(uint);

bool repeats(const Model& model, std::size_t material) {
    const auto outside = [](const ModelVertex& v) { return max(abs(v.uv[0] - 0.5f), abs(v.uv[1] - 0.5f)) > 0.51f; };
    return std::ranges::any_of(model.variants, [&](const ModelVariant& variant) {
        return std::ranges::any_of(variant.levels.front().parts, [&](const ModelPart& part) {
            return part.material == material && std::ranges::any_of(part.vertices, outside);
        });
    });
}

/// A piece, and the plant that it is drawn as part of.
struct Member {
    const ModelPart* part;
    Piece piece;
    vec3 root;
    float height;     ///< Of the plant.
    bool bendsAlone;  ///< From its own base, as a blade does, and not with the plant.
};

/// The members of each level.
using PlantPieces = std::vector<std::vector<Member>>;

MeshMaterial packMaterial(const Model& model, std::size_t index, std::vector<uint>& words) {
    const Material& material = model.materials[index];
    MeshMaterial packed{.color = toVec(material.color.value_or(Color{1, 1, 1})),
                        .flags = material.color ? kPaintedMaterial : 0};
    if (!material.texture) return packed;
    const auto isHole = [&](const Texel& texel) { return static_cast<float>(texel[3]) < 255 * material.cutoff; };
    if (std::ranges::any_of(material.texture->samples, isHole)) packed.flags |= kCutMaterial;
    if (repeats(model, index)) packed.flags |= kRepeatingMaterial;
    appendTexture(material, words, packed);
    return packed;
}

template <class Visit>
void forEachPiece(const ModelVariant& variant, Visit visit) {
    for (std::size_t level = 0; level < variant.levels.size(); ++level) {
        for (const ModelPart& part : variant.levels[level].parts) {
            for (Piece& piece : piecesOf(part)) visit(level, part, std::move(piece));
        }
    }
}

/// Packs plants one after another, as the variants of a MeshModel.
class PlantPacker {
public:
    PlantPacker(const Model& model, uint firstMaterial, std::vector<uint>& words)
        : firstMaterial_(firstMaterial), words_(words), materials_(model.materials.size()) {
        std::memcpy(materials_.data(), &words[firstMaterial * kMaterialWords], std::span(materials_).size_bytes());
    }

    void addPlant(const ModelVariant& source, const PlantPieces& plant, vec2 offset, float size) {
        MeshVariant variant{.offset = offset, .size = size, .levelCount = static_cast<uint>(plant.size())};
        std::vector<MeshLevel> levels;
        for (std::size_t i = 0; i < plant.size(); ++i) {
            vertices_.clear();
            triangles_.clear();
            for (const Member& member : plant[i]) addMember(member);
            for (const MeshVertex& vertex : vertices_) variant.radius = max(variant.radius, length(vertex.position));
            const uint firstVertex = appendRecords<MeshVertex>(words_, vertices_);
            for (MeshTriangle& triangle : triangles_) triangle.corners += firstVertex;
            levels.push_back({appendRecords<MeshTriangle>(words_, triangles_), static_cast<uint>(triangles_.size()),
                              source.levels[i].error, 0});
        }
        if (levels.front().triangleCount > mostTriangles_) heaviest_ = static_cast<uint>(variants_.size());
        mostTriangles_ = max(mostTriangles_, levels.front().triangleCount);
        variant.firstLevel = appendRecords<MeshLevel>(words_, levels);
        variants_.push_back(variant);
    }

    MeshModel finish() {
        return {.firstVariant = appendRecords<MeshVariant>(words_, variants_),
                .variantCount = static_cast<uint>(variants_.size()),
                .heaviest = heaviest_,
                .size = std::ranges::max(variants_, {}, &MeshVariant::size).size};
    }

private:
    void addMember(const Member& member) {
        const ModelPart& part = *member.part;
        const Piece& piece = member.piece;
        const auto fromBase = [&](vec3 p) { return distance(p, clamp(p, piece.base.low, piece.base.high)); };
        float reach = 1e-6f;
        for (const uint triangle : piece.triangles) {
            for (const vec3& corner : cornersOf(part, triangle)) reach = max(reach, fromBase(corner));
        }
        const auto addVertex = [&](const ModelVertex& vertex, vec3 normal) {
            const vec3 p = toVec(vertex.position);
            // A blade is a little longer than its chord.
            const vec2 growth = member.bendsAlone ? vec2(fromBase(p) / reach, 1.06f * reach)
                                                  : vec2(clamp(p.y / member.height, 0.0f, 1.0f), member.height);
            vertices_.push_back({p - member.root, packSnorm4x8(vec4(normal, 0)), vec2(vertex.uv[0], vertex.uv[1]),
                                 packTint(vec4(toVec(vertex.color), 1)), packHalf2x16(growth)});
            return static_cast<uint>(vertices_.size() - 1);
        };

        const bool solid = piece.volume > 0 && (materials_[part.material].flags & kCutMaterial) == 0;
        std::map<uint, uint> added;
        for (const uint triangle : piece.triangles) {
            const vec3 area = areaVector(cornersOf(part, triangle));
            if (!std::isnormal(length(area))) continue;
            uvec3 corners;
            vec3 meanNormal(0);
            for (int i = 0; i < 3; ++i) {
                const uint index = part.indices[3 * triangle + static_cast<uint>(i)];
                const ModelVertex& vertex = part.vertices[index];
                const bool own = std::isnormal(length(toVec(vertex.normal)));
                const vec3 normal = normalize(own ? toVec(vertex.normal) : area);
                meanNormal += normal / 3.0f;
                if (!own || !added.contains(index)) added[index] = addVertex(vertex, normal);
                corners[i] = added[index];
            }
            // Artists point the normals of cards up, or out of a crown, and mean them for both sides.
            const bool turns = abs(dot(meanNormal, normalize(area))) > 0.7f;
            const uint flags = solid ? kSolidTriangle : turns ? kTurningTriangle : 0;
            triangles_.push_back({corners, (firstMaterial_ + part.material) | flags |
                                               packHalf2x16({0, texelDensity(part, corners, length(area))})});
        }
    }

    [[nodiscard]] float texelDensity(const ModelPart& part, uvec3 corners, float area) const {
        const vec2 size = materials_[part.material].textureSize;
        const mat2 edges((vertices_[corners.y].uv - vertices_[corners.x].uv) * size,
                         (vertices_[corners.z].uv - vertices_[corners.x].uv) * size);
        return 0.5f * std::log2(clamp(0.5f * abs(determinant(edges)) / area, 1e-20f, 1e20f));
    }

    uint firstMaterial_;
    std::vector<uint>& words_;
    std::vector<MeshMaterial> materials_;
    std::vector<MeshVariant> variants_;
    std::vector<MeshVertex> vertices_;
    std::vector<MeshTriangle> triangles_;
    uint heaviest_ = 0;
    uint mostTriangles_ = 0;
};

}  // namespace

void packMaterials(const Model& model, std::uint32_t firstMaterial, std::vector<std::uint32_t>& words) {
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        const MeshMaterial packed = packMaterial(model, i, words);
        std::memcpy(&words[(firstMaterial + i) * kMaterialWords], &packed, sizeof(packed));
    }
}

MeshModel packVariants(const Model& model, std::uint32_t firstMaterial, std::vector<std::uint32_t>& words) {
    PlantPacker packer(model, firstMaterial, words);
    for (const ModelVariant& variant : model.variants) {
        const float size = sizeOf(variant);
        PlantPieces plant(variant.levels.size());
        forEachPiece(variant, [&](std::size_t level, const ModelPart& part, Piece piece) {
            plant[level].push_back({&part, std::move(piece), vec3(0), size, false});
        });
        packer.addPlant(variant, plant, vec2(0), size);
    }
    return packer.finish();
}

MeshModel packTufts(const Model& model, const PatchShape& shape, std::uint32_t firstMaterial,
                    std::vector<std::uint32_t>& words) {
    const ModelVariant& variant = model.variants.front();
    std::vector<PlantPieces> tufts(shape.tufts.size(), PlantPieces(variant.levels.size()));
    forEachPiece(variant, [&](std::size_t level, const ModelPart& part, Piece piece) {
        const std::size_t tuft = shape.tuftOf(piece);
        const vec2 root = shape.middle + shape.tufts[tuft];
        const bool rooted = shape.isRooted(piece);
        tufts[tuft][level].push_back({&part, std::move(piece), {root.x, 0, root.y}, shape.height, rooted});
    });
    PlantPacker packer(model, firstMaterial, words);
    for (std::size_t i = 0; i < tufts.size(); ++i) packer.addPlant(variant, tufts[i], shape.tufts[i], shape.height);
    return packer.finish();
}

}  // namespace sward
