#include "baseline.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "host/upload.hpp"
#include "spirv/baseline_frag.hpp"
#include "spirv/baseline_vert.hpp"
#include "spirv/baseline_wind_comp.hpp"
#include "sward/error.hpp"

namespace sward::shader {
#include "baseline.glsl"
}  // namespace sward::shader

namespace sward::app {
namespace {

using shader::BaselineInstance;
using shader::BaselineParams;

constexpr double kChunkSize = 5;
constexpr std::array kLevelRanges{12.0, 24.0};
constexpr double kMaxInstances = 32e6;

Region regionFor(const Field& field, const Point3& centre, Tier shown) {
    if ((shown & (Tier::kBlades | Tier::kScattered)) == Tier::kNone)
        return {{centre.x, centre.z}, {centre.x, centre.z}};
    double density = 0;
    for (const Species& species : field.desc().species) density += species.density;
    const double range = field.range();
    const auto fits = [&](const Region& r) {
        return (r.max.x - r.min.x) * (r.max.z - r.min.z) * std::max(density, 1.0) <= kMaxInstances;
    };
    const Region whole = field.bounds();
    if (fits(whole)) return whole;
    const Region near{{std::max(whole.min.x, centre.x - range), std::max(whole.min.z, centre.z - range)},
                      {std::min(whole.max.x, centre.x + range), std::min(whole.max.z, centre.z + range)}};
    if (fits(near)) return near;
    throw Error(ErrorKind::kUnsupported, "it would need over 32 million instances");
}

bool isPlain(const Scene& scene) {
    return scene.sky.hazeGlow == 0 && std::ranges::all_of(scene.field.desc().species, [](const Species& s) {
               return s.head.ribbons == 0 &&
                      s.clumping + s.dryness + s.fold + s.roundness + s.translucency + s.sheen + s.selfShadow == 0;
           });
}

}  // namespace

Baseline::Baseline(const Context& context, const Scene& scene, const Stage& stage, const Point3& centre)
    : scene_(scene),
      size_(stage.viewDesc().target.size),
      community_(scene.field.world()),
      species_(community_.species()),
      params_(context.device(), "the baseline", sizeof(BaselineParams),
              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      wind_(context.device(), {{shader::kBaselineWindTexels, shader::kBaselineWindTexels},
                               VK_FORMAT_R16G16B16A16_SFLOAT,
                               VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      sampler_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR)),
      setLayout_(context.device(), {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                    VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}),
      set_(context.device(), setLayout_),
      layout_(gpu::makeLayout(context.device(), {setLayout_.get()}, sizeof(shader::BaselineDraw))) {
    if (!context.hasMultiDraw()) throw Error(ErrorKind::kUnsupported, "the device has no multi-draw indirect");
    const Region region = regionFor(scene.field, centre, stage.frame.shown);
    scatter(context, region, stage.frame.shown);
    if (!scene.field.desc().models.empty()) meshes_.emplace(context, scene, stage, region, origin_, setLayout_.get());
    draws_ = {context.device(), "draws", chunks_.size() * sizeof(VkDrawIndirectCommand),
              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, MemoryUse::kUpload};
    set_.bind(0, params_);
    set_.bind(1, {sampler_.get(), wind_.view(), VK_IMAGE_LAYOUT_GENERAL});
    set_.bind(2, {VK_NULL_HANDLE, wind_.view(), VK_IMAGE_LAYOUT_GENERAL});
    windPipeline_ = gpu::makeCompute(context.device(), layout_.get(), spirv::kBaselineWindComp);

    const std::array bindings{
        VkVertexInputBindingDescription{0, sizeof(BaselineInstance), VK_VERTEX_INPUT_RATE_INSTANCE}};
    const std::array<VkVertexInputAttributeDescription, 2> attributes{
        {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(BaselineInstance, root)},
         {1, 0, VK_FORMAT_R32_UINT, offsetof(BaselineInstance, bits)}}};
    const auto pipelineWith = [&](VkCompareOp depthTest) {
        return gpu::makeGraphics(context.device(), layout_.get(),
                                 {.vertex = spirv::kBaselineVert,
                                  .fragment = spirv::kBaselineFrag,
                                  .constants = std::array{static_cast<VkBool32>(isPlain(scene))},
                                  .attachments = stage.attachments(),
                                  .depthTest = depthTest,
                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                  .vertexBindings = bindings,
                                  .vertexAttributes = attributes});
    };
    pipelines_ = {pipelineWith(VK_COMPARE_OP_GREATER), pipelineWith(VK_COMPARE_OP_ALWAYS)};
}

void Baseline::scatter(const Context& context, const Region& region, Tier shown) {
    const glm::dvec2 corner = shader::toVec(region.min);
    const glm::dvec2 extent = max(shader::toVec(region.max) - corner, 0.0);
    origin_ = floor(glm::dvec3(corner.x + extent.x / 2, 0, corner.y + extent.y / 2));
    const glm::u64vec2 grid = glm::u64vec2(extent / kChunkSize) + std::uint64_t{1};
    std::vector<std::vector<BaselineInstance>> bins(grid.x * grid.y * species_.size());
    scene_.field.scatter({region.min, {corner.x + extent.x, corner.y + extent.y}}, [&](std::span<const Plant> plants) {
        if ((shown & Tier::kBlades) == Tier::kNone || species_[plants.front().species].model != 0) return;
        for (const Plant& plant : plants) {
            const glm::u64vec2 chunk = (glm::dvec2(plant.root.x, plant.root.z) - corner) / kChunkSize;
            bins[(chunk.y * grid.x + chunk.x) * species_.size() + plant.species].push_back(
                {toGlm(plant.root) - origin_, plant.bits});
        }
    });

    std::vector<BaselineInstance> instances;
    for (std::size_t i = 0; i < bins.size(); ++i) {
        std::vector<BaselineInstance> bin = std::move(bins[i]);
        if (bin.empty()) continue;
        const auto rest = std::ranges::stable_partition(bin, [](const BaselineInstance& blade) {
                              return shader::swardHash(blade.bits) % 2 == 0;
                          }).begin();
        vec3 low = bin.front().root;
        vec3 high = low;
        for (const BaselineInstance& blade : bin) {
            low = min(low, blade.root);
            high = max(high, blade.root);
        }
        chunks_.push_back({origin_ + glm::dvec3(low), origin_ + glm::dvec3(high),
                           static_cast<uint>(i % species_.size()), static_cast<uint>(instances.size()),
                           static_cast<uint>(bin.size()), static_cast<uint>(rest - bin.begin())});
        instances.insert(instances.end(), bin.begin(), bin.end());
    }
    instances_ = uploadBuffer(context, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, std::as_bytes(std::span(instances)));
}

void Baseline::cull(const Shot& shot) {
    const glm::dmat4 clip = shot.clipFromRelative();
    const glm::dvec3 eye = toGlm(shot.camera.position);
    visible_.clear();
    for (const Chunk& chunk : chunks_) {
        const shader::SwardSpecies& species = species_[chunk.species];
        const double metres = distance(eye, clamp(eye, chunk.low, chunk.high));
        const double reach = shader::boundingRadius(species, 1.5f);
        if (metres < species.range && mayBeSeen(clip, chunk.low - eye - reach, chunk.high - eye + reach)) {
            visible_.push_back({chunk.species, metres, &chunk});
        }
    }
    std::ranges::sort(visible_, {}, [](const Visible& v) { return std::tie(v.species, v.metres, v.chunk); });

    bladesSent_ = bladeTriangles_ = 0;
    auto draw = draws_.mapped<VkDrawIndirectCommand>().begin();
    for (const Visible& visible : visible_) {
        const auto level =
            static_cast<uint>(std::ranges::upper_bound(kLevelRanges, visible.metres) - kLevelRanges.begin());
        const uint count = level == shader::kBaselineFarLevel ? visible.chunk->farCount : visible.chunk->count;
        *draw++ = {2 * (4U >> level) + 2, count, level * shader::kBaselineLevelStride, visible.chunk->first};
        bladesSent_ += count;
        bladeTriangles_ += std::uint64_t{count} * 2 * (4U >> level) * (1 + species_[visible.species].headRibbons);
    }
}

std::uint64_t Baseline::instanceBytesRead() const {
    return bladesSent_ * sizeof(BaselineInstance);
}

void Baseline::prepare(const gpu::Commands& commands, const Shot& shot, VkImageView /*depth*/) {
    cull(shot);
    if (meshes_) trianglesSent_ = meshes_->cull(shot);
    weather_.advance(scene_.sky, shot.time);
    const glm::dvec3 eye = toGlm(shot.camera.position) - origin_;
    const double reach = std::max(scene_.field.range(), meshes_ ? meshes_->range() : 0) + 2 * kChunkSize;
    BaselineParams params{.clipFromLocal = translate(shot.clipFromRelative(), -eye),
                          .sky = skyParams(weather_),
                          .eye = eye,
                          .windScale = static_cast<float>(0.5 / reach),
                          .originPlace = placeOf({origin_.x, origin_.z}),
                          .windCorner = glm::dvec2(eye.x, eye.z) - reach};
    std::ranges::copy(species_, std::begin(params.species));
    commands.update(params_, gpu::bytesOf(params));
    commands.barrier(gpu::kTransfer, gpu::kUniforms);
    commands.transition(wind_, {gpu::kDrawing}, {gpu::kCompute, VK_IMAGE_LAYOUT_GENERAL});
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set_.get()});
    const uint groups = shader::kBaselineWindTexels / shader::kBaselineWindTile;
    commands.dispatch(windPipeline_, groups, groups);
    commands.barrier(gpu::kCompute, gpu::kDrawing);
}

void Baseline::draw(const gpu::Commands& commands) {
    if (meshes_) meshes_->draw(commands, set_.get());
    commands.bindGraphics(pipelines_[static_cast<std::size_t>(hidden)], size_);
    commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), {set_.get()});
    VkBuffer buffer = instances_.get();
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands.get(), 0, 1, &buffer, &start);
    const std::size_t limit = commands.device().limits().maxDrawIndirectCount;
    for (std::size_t first = 0, end = 0; first < visible_.size(); first = end) {
        while (end < visible_.size() && end - first < limit && visible_[end].species == visible_[first].species) ++end;
        const uint species = visible_[first].species;
        for (uint ribbon = 0; ribbon <= species_[species].headRibbons; ++ribbon) {
            commands.push(layout_.get(), shader::BaselineDraw{species, ribbon});
            vkCmdDrawIndirect(commands.get(), draws_.get(), first * sizeof(VkDrawIndirectCommand),
                              static_cast<uint>(end - first), sizeof(VkDrawIndirectCommand));
        }
    }
}

}  // namespace sward::app
