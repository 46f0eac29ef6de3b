#include "instanced.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "core/model_texture.hpp"
#include "core/world.hpp"
#include "host/upload.hpp"
#include "spirv/baseline_frag.hpp"
#include "spirv/instanced_frag.hpp"
#include "spirv/instanced_textured_vert.hpp"
#include "spirv/instanced_vert.hpp"

namespace sward::shader {
#include "instanced.glsl"
}  // namespace sward::shader

namespace sward::app {
namespace {

using namespace shader;

/// About this many chunks span a kind's range.
constexpr double kChunksInRange = 24;

enum class Surfaces { kPlain, kTextured };

gpu::Pipeline makePipeline(const gpu::Device& device, VkPipelineLayout layout, const gpu::Attachments& target,
                           Surfaces surfaces) {
    const bool textured = surfaces == Surfaces::kTextured;
    gpu::GraphicsDesc desc{.vertex = textured ? gpu::Spirv(spirv::kInstancedTexturedVert) : spirv::kInstancedVert,
                           .fragment = textured ? gpu::Spirv(spirv::kInstancedFrag) : spirv::kBaselineFrag,
                           .attachments = target};
    const std::array<VkVertexInputBindingDescription, 2> bindings{
        {{0, sizeof(InstancedVertex), VK_VERTEX_INPUT_RATE_VERTEX},
         {1, sizeof(InstancedPlant), VK_VERTEX_INPUT_RATE_INSTANCE}}};
    const std::array<VkVertexInputAttributeDescription, 8> attributes{
        {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(InstancedVertex, position)},
         {1, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(InstancedVertex, normal)},
         {3, 0, VK_FORMAT_R32_UINT, offsetof(InstancedVertex, color)},
         {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(InstancedPlant, root)},
         {5, 1, VK_FORMAT_R16G16B16A16_SNORM, offsetof(InstancedPlant, rotation)},
         {6, 1, VK_FORMAT_R32_UINT, offsetof(InstancedPlant, tint)},
         {7, 1, VK_FORMAT_R32_SFLOAT, offsetof(InstancedPlant, compliance)},
         {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(InstancedVertex, uv)}}};
    desc.vertexBindings = bindings;
    desc.vertexAttributes = std::span(attributes).first(textured ? 8 : 7);
    return gpu::makeGraphics(device, layout, desc);
}

gpu::Image uploadTexture(const Context& context, const Material& material) {
    std::vector<uint> words;
    MeshMaterial packed{};
    appendTexture(material, words, packed);
    return uploadImage(context, {packed.textureSize.x, packed.textureSize.y}, VK_FORMAT_R8G8B8A8_UNORM,
                       std::as_bytes(std::span(words).subspan(words.front())), packed.textureLevels);
}

}  // namespace

struct InstancedMeshes::Building {
    dvec3 origin;
    std::vector<InstancedVertex> vertices;
    std::vector<uint> indices;
    std::map<std::tuple<std::size_t, uint, double, double>, std::vector<InstancedPlant>> bins;

    VkDrawIndexedIndirectCommand addPart(const ModelPart& part, vec3 color) {
        const VkDrawIndexedIndirectCommand draw{.indexCount = static_cast<uint>(part.indices.size()),
                                                .firstIndex = static_cast<uint>(indices.size()),
                                                .vertexOffset = static_cast<int>(vertices.size())};
        std::vector<vec3> faces(part.vertices.size(), vec3(0, 1e-20f, 0));
        for (std::size_t i = 0; i < part.indices.size(); ++i)
            faces[part.indices[i]] += areaVector(cornersOf(part, i / 3));
        for (std::size_t i = 0; i < faces.size(); ++i) {
            const ModelVertex& vertex = part.vertices[i];
            const bool own = toVec(vertex.normal) != vec3(0);
            vertices.push_back({toVec(vertex.position),
                                packSnorm4x8(vec4(normalize(own ? toVec(vertex.normal) : faces[i]), !own)),
                                {vertex.uv[0], vertex.uv[1]},
                                packTint(vec4(color * toVec(vertex.color), 1))});
        }
        indices.resize(indices.size() + part.indices.size());
        meshopt_optimizeVertexCache(indices.data() + draw.firstIndex, part.indices.data(), part.indices.size(),
                                    faces.size());
        return draw;
    }

    void addPlant(std::size_t index, const Kind& kind, const Placed& plant, float stiffness) {
        const dvec2 chunk = floor(dvec2(plant.position.x, plant.position.z) / max(kind.range / kChunksInRange, 8.0));
        bins[{index, plant.variant % kind.variants.size(), chunk.y, chunk.x}].push_back(
            {toVec(plant.position) - origin, plant.scale, packRotation(rotationOf(plant)),
             packTint(vec4(toVec(plant.tint), fract(plant.yaw))), 1 / stiffness});
    }
};

InstancedMeshes::InstancedMeshes(const Context& context, const Scene& scene, const Stage& stage, const Region& region,
                                 const glm::dvec3& origin, VkDescriptorSetLayout baselineSet)
    : context_(context),
      size_(stage.viewDesc().target.size),
      tolerance_(kLevelTolerance * Detail::of(scene.quality).curveError),
      setLayout_(context.device(), {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makeLayout(context.device(), {baselineSet, setLayout_.get()}, sizeof(InstancedDraw))),
      sampler_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT)),
      plain_(makePipeline(context.device(), layout_.get(), stage.attachments(), Surfaces::kPlain)),
      textured_(makePipeline(context.device(), layout_.get(), stage.attachments(), Surfaces::kTextured)) {
    const FieldDesc& field = scene.field.desc();
    const World& world = scene.field.world();
    const auto shows = [&](Tier tier) { return (stage.frame.shown & tier) != Tier::kNone; };
    Building building{origin};
    for (const PlacedKind& kind : field.placedKinds)
        addKind(building, field.models[findModel(field.models, kind.model, {})], kind);
    for (const Placed& plant : std::span(field.placed).first(shows(Tier::kPlaced) ? field.placed.size() : 0))
        building.addPlant(plant.kind, kinds_[plant.kind], plant, field.placedKinds[plant.kind].stiffness);

    std::map<uint, std::pair<std::size_t, const ModelSurvey*>> scattered;
    for (uint i = 0; i < field.species.size() && shows(Tier::kScattered); ++i) {
        const Species& species = field.species[i];
        const std::optional<std::size_t> model = world.modelOf(species, i);
        if (!model) continue;
        scattered[i] = {kinds_.size(), &world.models().survey(*model)};
        addKind(building, field.models[*model],
                {.range = species.range, .translucency = species.translucency, .color = species.tipColor});
    }
    const auto addPlants = [&](std::span<const Plant> plants) {
        const auto found = scattered.find(plants.front().species);
        if (found == scattered.end()) return;
        const auto [kind, survey] = found->second;
        for (const Plant& p : plants) {
            building.addPlant(kind, kinds_[kind],
                              {.variant = p.variant,
                               .position = p.root,
                               .up = p.axis,
                               .yaw = p.yaw,
                               .scale = p.width / survey->extents[p.variant].x},
                              field.species[p.species].stiffness);
        }
    };
    if (!scattered.empty()) scene.field.scatter(region, addPlants);
    upload(building);
}

void InstancedMeshes::addKind(Building& building, const Model& model, const PlacedKind& kind) {
    const std::size_t firstBatch = batches_.size();
    for (const Material& material : model.materials) {
        Batch& batch = batches_.emplace_back(Batch{material.cutoff > 0 ? kind.translucency : 0});
        if (!material.texture) continue;
        batch.texture = uploadTexture(context_, material);
        batch.set.emplace(context_.device(), setLayout_)
            .bind(0, {sampler_.get(), batch.texture.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    }
    Kind& added = kinds_.emplace_back(Kind{kind.range, ModelSurvey(model).radius});
    for (const ModelVariant& variant : model.variants) {
        std::vector<Level>& levels = added.variants.emplace_back();
        for (const ModelLevel& level : variant.levels) {
            levels.push_back({level.error});
            for (const ModelPart& part : level.parts) {
                const vec3 color = toVec(model.materials[part.material].color.value_or(kind.color));
                levels.back().parts.push_back({firstBatch + part.material, building.addPart(part, color)});
            }
        }
    }
}

void InstancedMeshes::upload(Building& building) {
    std::vector<InstancedPlant> plants;
    std::size_t mostDraws = 0;
    for (const auto& [key, bin] : building.bins) {
        Chunk& chunk = chunks_.emplace_back(Chunk{.kind = std::get<0>(key),
                                                  .variant = std::get<1>(key),
                                                  .first = static_cast<uint>(plants.size()),
                                                  .count = static_cast<uint>(bin.size())});
        for (const InstancedPlant& plant : bin) {
            chunk.low = min(chunk.low, building.origin + dvec3(plant.root));
            chunk.high = max(chunk.high, building.origin + dvec3(plant.root));
            chunk.largest = max(chunk.largest, plant.scale);
        }
        plants.insert(plants.end(), bin.begin(), bin.end());
        const auto partsIn = [](const Level& level) { return level.parts.size(); };
        mostDraws += partsIn(std::ranges::max(kinds_[chunk.kind].variants[chunk.variant], {}, partsIn));
    }
    vertices_ = uploadBuffer(context_, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, std::as_bytes(std::span(building.vertices)));
    indices_ = uploadBuffer(context_, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, std::as_bytes(std::span(building.indices)));
    instances_ = uploadBuffer(context_, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, std::as_bytes(std::span(plants)));
    draws_ = {context_.device(), "draws", mostDraws * sizeof(VkDrawIndexedIndirectCommand),
              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, MemoryUse::kUpload};
}

std::uint64_t InstancedMeshes::cull(const Shot& shot) {
    const dmat4 clip = shot.clipFromRelative();
    const dvec3 eye = toGlm(shot.camera.position);
    visible_.clear();
    for (const Chunk& chunk : chunks_) {
        const double metres = distance(eye, clamp(eye, chunk.low, chunk.high));
        const double reach = kinds_[chunk.kind].radius * chunk.largest;
        // The library's plants shrink away over the last of their range, so these stop halfway through that.
        if (metres < kinds_[chunk.kind].range * (1 - Detail{}.fade / 2) &&
            mayBeSeen(clip, chunk.low - eye - reach, chunk.high - eye + reach))
            visible_.emplace_back(metres, &chunk);
    }
    std::ranges::sort(visible_);

    for (Batch& batch : batches_) batch.draws.clear();
    std::uint64_t triangles = 0;
    for (const auto& [metres, chunk] : visible_) {
        const std::vector<Level>& levels = kinds_[chunk->kind].variants[chunk->variant];
        const auto error = static_cast<float>(tolerance_ * metres / (shot.viewer().focalLength * chunk->largest));
        const auto finer = std::ranges::upper_bound(levels.begin() + 1, levels.end(), error, {}, &Level::error);
        for (Part part : std::prev(finer)->parts) {
            part.draw.instanceCount = chunk->count;
            part.draw.firstInstance = chunk->first;
            batches_[part.batch].draws.push_back(part.draw);
            triangles += std::uint64_t{chunk->count} * part.draw.indexCount / 3;
        }
    }
    auto next = draws_.mapped<VkDrawIndexedIndirectCommand>().begin();
    for (const Batch& batch : batches_) next = std::ranges::copy(batch.draws, next).out;
    return triangles;
}

void InstancedMeshes::draw(const gpu::Commands& commands, VkDescriptorSet baselineSet) const {
    const std::array buffers{vertices_.get(), instances_.get()};
    const std::array<VkDeviceSize, 2> starts{};
    vkCmdBindVertexBuffers(commands.get(), 0, 2, buffers.data(), starts.data());
    vkCmdBindIndexBuffer(commands.get(), indices_.get(), 0, VK_INDEX_TYPE_UINT32);
    commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), {baselineSet});
    const std::size_t limit = commands.device().limits().maxDrawIndirectCount;
    std::size_t first = 0;
    for (const Batch& batch : batches_) {
        commands.bindGraphics(batch.set ? textured_ : plain_, size_);
        if (batch.set)
            commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), {baselineSet, batch.set->get()});
        commands.push(layout_.get(), InstancedDraw{batch.translucency});
        for (std::size_t done = 0; done < batch.draws.size(); done += limit) {
            vkCmdDrawIndexedIndirect(
                commands.get(), draws_.get(), (first + done) * sizeof(VkDrawIndexedIndirectCommand),
                static_cast<uint>(std::min(batch.draws.size() - done, limit)), sizeof(VkDrawIndexedIndirectCommand));
        }
        first += batch.draws.size();
    }
}

std::uint64_t InstancedMeshes::deviceBytes() const {
    std::uint64_t bytes = vertices_.size() + indices_.size() + instances_.size() + draws_.size();
    for (const Batch& batch : batches_) bytes += batch.texture.bytes();
    return bytes;
}

float InstancedMeshes::range() const {
    return kinds_.empty() ? 0 : std::ranges::max_element(kinds_, {}, &Kind::range)->range;
}

}  // namespace sward::app
