// Levels of detail. meshoptimizer collapses edges, which alone would make thin leaves vanish. So first some leaves are
// dropped and the rest enlarged: Cook, Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail", 2007.
#include <meshoptimizer.h>

#include <algorithm>
#include <set>

#include "core/model_survey.hpp"
#include "io/model_outline.hpp"
#include "sward/model_file.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr float kErrorStep = 1.5f;
/// A level is kept only if it has at most this share of the triangles of the one before.
constexpr double kLeastSaving = 0.72;
/// A card is a picture of many leaves, so it can be thinned while it is this many times the error across.
constexpr float kCardCoarseness = 12;
constexpr std::size_t kFewestCards = 100;
constexpr float kMostEnlarging = 32;
constexpr float kFewestPieces = 10;

/// A piece as a curve with a width.
class Spine {
public:
    Spine(const ModelPart& part, const Piece& piece) {
        const auto farthestFrom = [&](vec3 from) {
            vec3 farthest = from;
            for (const uint triangle : piece.triangles) {
                for (const vec3& p : cornersOf(part, triangle))
                    farthest = distance(p, from) > distance(farthest, from) ? p : farthest;
            }
            return farthest;
        };
        const vec3 end = farthestFrom(piece.bounds.middle());
        const vec3 start = farthestFrom(end);
        middle = 0.5f * (start + end);
        length = max(distance(start, end), 1e-9f);
        axis_ = (end - start) / length;

        // A least-squares parabola through the corners and the middles of the edges.
        dmat3 moments(1e-6 * piece.area + 1e-30);
        dmat3 sums(0);
        vec3 facing(0);
        for (const uint triangle : piece.triangles) {
            const Corners c = cornersOf(part, triangle);
            facing += areaVector(c);
            for (uint i = 0; i < 6; ++i) {
                const vec3 p = 0.5f * (c[i / 2] + c[(i + 1) / 2 % 3]);
                const double weight = glm::length(areaVector(c)) * (i % 2 == 0 ? 1 : 3);
                moments += outerProduct(dvec3(powersAt(p)), dvec3(powersAt(p))) * weight;
                sums += outerProduct(dvec3(p - middle), dvec3(powersAt(p))) * weight;
            }
        }
        curve_ = sums * inverse(moments);
        const vec3 side = cross(facing, axis_);
        isLeaf = glm::length(side) > 0.3f * piece.area;
        side_ = isLeaf ? normalize(side) : vec3(0);
        width = max(piece.area / length / (isLeaf ? 1 : 2.5f), 1e-9f);
    }

    /// From the curve to a point, across the piece's width.
    [[nodiscard]] vec3 across(vec3 point) const {
        const vec3 off = point - middle - curve_ * powersAt(point);
        return isLeaf ? side_ * dot(off, side_) : off;
    }
    [[nodiscard]] vec3 along(vec3 point) const { return axis_ * dot(point - middle, axis_); }

    vec3 middle;
    float length;
    float width;
    bool isLeaf;  ///< It has one face, and is not a stem or a solid.

private:
    [[nodiscard]] vec3 powersAt(vec3 point) const {
        const float s = dot(point - middle, axis_) / length;
        return {1, s, s * s};
    }

    vec3 axis_;
    vec3 side_;
    mat3 curve_;
};

/// A part whose vertices are apart only where its texture or colour is. Others would keep edges from collapsing.
struct Welded {
    Welded(const ModelPart& source, const Material& material) : part{source.material} {
        std::vector<ModelVertex> vertices = source.vertices;
        for (ModelVertex& vertex : vertices)
            vertex = {vertex.position, {}, material.texture ? vertex.uv : std::array<float, 2>{}, vertex.color};
        std::vector<uint> remap(vertices.size());
        part.vertices.resize(meshopt_generateVertexRemap(remap.data(), source.indices.data(), source.indices.size(),
                                                         vertices.data(), vertices.size(), sizeof(ModelVertex)));
        meshopt_remapVertexBuffer(part.vertices.data(), vertices.data(), vertices.size(), sizeof(ModelVertex),
                                  remap.data());
        normals.resize(part.vertices.size());
        // A face that is modelled again as its own back would lock its edges too.
        std::set<std::array<uint, 3>> faces;
        bool faceted = true;
        for (std::size_t i = 0; i < source.indices.size(); i += 3) {
            const std::span corners(&source.indices[i], 3);
            std::array face{remap[corners[0]], remap[corners[1]], remap[corners[2]]};
            std::ranges::sort(face);
            if (!faces.insert(face).second) continue;
            for (const uint corner : corners) {
                part.indices.push_back(remap[corner]);
                std::vector<vec3>& list = normals[remap[corner]];
                const vec3 normal = toVec(source.vertices[corner].normal);
                const vec3 area = areaVector(cornersOf(source, i / 3));
                faceted = faceted && dot(normal, area) >= 0.98f * length(normal) * length(area);
                if (list.size() < 16 && std::ranges::count(list, normal) == 0) list.push_back(normal);
            }
        }
        if (faceted) std::ranges::fill(normals, std::vector{vec3(0)});
    }

    ModelPart part;
    std::vector<std::vector<vec3>> normals;  ///< That each vertex had.
};

class Reducer {
public:
    Reducer(const ModelPart& part, const Material& material)
        : material_(material),
          welded_(part, material),
          pieces_(piecesOf(welded_.part)),
          hasCards_(material.texture && material.cutoff > 0 && pieces_.size() >= kFewestCards) {
        // The largest is never dropped.
        std::ranges::rotate(pieces_, std::ranges::max_element(pieces_, {}, &Piece::area));
        for (const Piece& piece : pieces_) {
            spines_.emplace_back(welded_.part, piece);
            bounds_.add(piece.bounds.low);
            bounds_.add(piece.bounds.high);
        }
        if (hasCards_) outline_ = outlineArea(welded_.part, material);
    }

    /// Nothing if too little would be left.
    std::optional<ModelPart> reduced(float error) {
        ModelPart part{welded_.part.material};
        kept_.clear();
        owners_.clear();
        renumbered_.assign(welded_.part.vertices.size(), ~0U);
        for (uint i = 0; i < pieces_.size(); ++i) addIfKept(i, error, part);

        // Edges collapse across a leaf once the error is about half its width.
        std::vector<float> widths(kept_.size());
        std::ranges::transform(kept_, widths.begin(), &Kept::width);
        const auto median = widths.begin() + static_cast<std::ptrdiff_t>(widths.size() / 2);
        std::ranges::nth_element(widths, median);
        const float* positions = part.vertices.front().position.data();
        const float scale = meshopt_simplifyScale(positions, part.vertices.size(), sizeof(ModelVertex));
        const float allowed = clamp(0.3f * *median, 0.3f * error, 0.7f * error) / max(scale, 1e-20f);
        part.indices.resize(meshopt_simplify(part.indices.data(), part.indices.data(), part.indices.size(), positions,
                                             part.vertices.size(), sizeof(ModelVertex), 0, allowed, 0, nullptr));
        if (!restoreArea(part)) return std::nullopt;
        if (hasCards_) restoreOutline(part);
        return withNormals(part);
    }

private:
    struct Kept {
        float width;
        float area;
        float areaLeft = 0;
    };
    struct Owner {
        uint source;
        std::size_t kept;
        vec3 across;
    };

    void addIfKept(uint index, float error, ModelPart& part) {
        const Spine& spine = spines_[index];
        const float coarseness = hasCards_ && spine.width > 0.25f * spine.length ? kCardCoarseness : 1;
        vec2 growth = max(coarseness * error / vec2(spine.width, 0.5f * spine.length), 1.0f);
        const float most = clamp(static_cast<float>(pieces_.size()) / kFewestPieces, 1.0f, kMostEnlarging);
        if (growth.x * growth.y > most) growth = pow(growth, vec2(std::log(most) / std::log(growth.x * growth.y)));
        // Multiples of the golden ratio thin evenly, in whatever order the pieces come.
        if (swardFraction(index * 0x9e3779b9U, 8, 24) * growth.x * growth.y > 1) return;

        // Larger leaves are drawn in, so that a crown keeps its outline.
        const vec3 fromMiddle = spine.middle - bounds_.middle();
        const vec3 inward = fromMiddle * -min(0.5f * (growth.y - 1) * spine.length / length(bounds_.extent()), 0.5f);
        for (const uint triangle : pieces_[index].triangles) {
            for (const uint old : std::span(welded_.part.indices).subspan(3 * triangle, 3)) {
                if (renumbered_[old] == ~0U) {
                    renumbered_[old] = static_cast<uint>(part.vertices.size());
                    ModelVertex& vertex = part.vertices.emplace_back(welded_.part.vertices[old]);
                    const vec3 p = toVec(vertex.position);
                    vertex.position =
                        toArray(p + spine.across(p) * (growth.x - 1) + spine.along(p) * (growth.y - 1) + inward);
                    owners_.push_back({old, kept_.size(), spine.across(p) * growth.x});
                }
                part.indices.push_back(renumbered_[old]);
            }
        }
        kept_.push_back({spine.width * growth.x, pieces_[index].area * growth.x * growth.y});
    }

    /// A crown is many leaves deep, so its outline and not their area sets how much it covers.
    void restoreOutline(ModelPart& part) const {
        const float scale = clamp(std::sqrt(outline_ / max(outlineArea(part, material_), 1e-30f)), 0.6f, 1.2f);
        for (ModelVertex& vertex : part.vertices)
            vertex.position = toArray(mix(bounds_.middle(), toVec(vertex.position), scale));
    }

    /// Each corner takes whichever of its vertex's normals is nearest its triangle's, so hard edges stay hard.
    ModelPart withNormals(const ModelPart& part) {
        ModelPart result{part.material};
        renumbered_.assign(part.vertices.size(), ~0U);
        for (uint i = 0; i < part.indices.size(); ++i) {
            const uint index = part.indices[i];
            const vec3 face = areaVector(cornersOf(part, i / 3));
            const auto normal = toArray(
                std::ranges::max(welded_.normals[owners_[index].source], {}, [&](vec3 n) { return dot(n, face); }));
            if (renumbered_[index] == ~0U || result.vertices[renumbered_[index]].normal != normal) {
                renumbered_[index] = static_cast<uint>(result.vertices.size());
                result.vertices.emplace_back(part.vertices[index]).normal = normal;
            }
            result.indices.push_back(renumbered_[index]);
        }
        return result;
    }

    /// Widens each piece by the area that it lost. Returns whether most of the whole is left.
    bool restoreArea(ModelPart& part) {
        for (uint i = 0; i < part.indices.size() / 3; ++i)
            kept_[owners_[part.indices[3 * i]].kept].areaLeft += length(areaVector(cornersOf(part, i)));
        vec2 areas(0);
        for (const Kept& piece : kept_) areas += vec2(piece.areaLeft, piece.area);
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            const Kept& piece = kept_[owners_[i].kept];
            const float widening = clamp(piece.area / max(piece.areaLeft, 1e-30f), 1.0f, 2.0f);
            part.vertices[i].position = toArray(toVec(part.vertices[i].position) + owners_[i].across * (widening - 1));
        }
        return areas.x > 0.6f * areas.y;
    }

    const Material& material_;
    Welded welded_;
    std::vector<Piece> pieces_;
    bool hasCards_;
    std::vector<Spine> spines_;
    Bounds bounds_;
    float outline_ = 0;
    std::vector<Kept> kept_;
    std::vector<Owner> owners_;  ///< Of each vertex of the level.
    std::vector<uint> renumbered_;
};

}  // namespace

void addLevels(Model& model) {
    checkedSurvey(model);
    for (ModelVariant& variant : model.variants) {
        ModelLevel level = variant.levels.back();
        std::erase_if(level.parts, [](const ModelPart& part) { return part.indices.empty(); });
        std::vector<Reducer> reducers;
        reducers.reserve(level.parts.size());
        for (const ModelPart& part : level.parts) reducers.emplace_back(part, model.materials[part.material]);
        const float size = length(boundsOf(level).extent());
        level.error = max(size / 3000, level.error * kErrorStep);
        for (; level.error < size / 3 && variant.levels.size() < kMaxLevels; level.error *= kErrorStep) {
            for (std::size_t i = 0; i < reducers.size(); ++i) {
                if (std::optional<ModelPart> part = reducers[i].reduced(level.error)) level.parts[i] = std::move(*part);
            }
            if (static_cast<double>(triangleCount(level)) <=
                kLeastSaving * static_cast<double>(triangleCount(variant.levels.back())))
                variant.levels.push_back(level);
        }
    }
}

}  // namespace sward
