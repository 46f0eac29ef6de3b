#include "host/scenery.hpp"

#include "host/pass.hpp"
#include "spirv/house_frag.hpp"
#include "spirv/house_vert.hpp"
#include "spirv/mesh_vert.hpp"
#include "spirv/terrain_depth_only_frag.hpp"
#include "spirv/terrain_frag.hpp"
#include "spirv/terrain_lifted_vert.hpp"
#include "spirv/terrain_vert.hpp"

namespace sward::app {

Scenery::Scenery(const Context& context, const Scene& scene, const gpu::Attachments& target,
                 VkDescriptorSetLayout stageSet, VkDescriptorSetLayout swardSet)
    : context_(context),
      scene_(scene),
      target_(target),
      smooth_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR)),
      exact_(gpu::makeSampler(context.device())),
      setLayout_(context.device(), std::vector(kVoidsBinding + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)),
      set_(context.device(), setLayout_),
      layout_(gpu::makeLayout(context.device(), {setLayout_.get(), stageSet, swardSet}, sizeof(TerrainNode))) {
    static_assert(sizeof(HouseDraw) <= sizeof(TerrainNode));
}

Scenery::Pipelines Scenery::makePipelines(gpu::GraphicsDesc desc, gpu::Spirv houseFragment) const {
    Pipelines pipelines;
    if (!scene_.houses.empty()) {
        pipelines.house = gpu::makeGraphics(context_.device(), layout(),
                                            {.vertex = spirv::kHouseVert,
                                             .fragment = houseFragment,
                                             .attachments = desc.attachments,
                                             .blend = desc.blend});
    }
    const VkVertexInputBindingDescription binding{.stride = sizeof(glm::vec3)};
    const VkVertexInputAttributeDescription attribute{.format = VK_FORMAT_R32G32B32_SFLOAT};
    if (std::holds_alternative<MeshGround>(scene_.field.desc().ground)) {
        desc.vertex = spirv::kMeshVert;
        desc.vertexBindings = {&binding, 1};
        desc.vertexAttributes = {&attribute, 1};
    }
    if (!ground_->hasHoles()) desc.fragment = {};
    pipelines.ground = gpu::makeGraphics(context_.device(), layout(), desc);
    return pipelines;
}

bool Scenery::follow(const Point3& camera) {
    if (ground_ && ground_->serves(camera)) return false;
    ground_ = GroundModel::of(context_, scene_.field, camera);
    set_.bind(kHeightsBinding, {smooth_.get(), ground_->heights.view(), kResting.layout});
    set_.bind(kHolesBinding, {exact_.get(), ground_->holes.view(), kResting.layout});
    set_.bind(kVoidsBinding, {exact_.get(), ground_->voids.view(), kResting.layout});
    if (std::exchange(cutsHoles_, ground_->hasHoles()) == ground_->hasHoles()) return true;
    color_ =
        makePipelines({.vertex = spirv::kTerrainLiftedVert, .fragment = spirv::kTerrainFrag, .attachments = target_},
                      spirv::kHouseFrag);
    if (scene_.shadows)
        depth_ = makePipelines({.vertex = spirv::kTerrainVert,
                                .fragment = spirv::kTerrainDepthOnlyFrag,
                                .attachments = {.depth = kDepthFormat},
                                .blend = gpu::Blend::kNoColor},
                               {});
    return true;
}

void Scenery::draw(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                   const glm::dmat4& clipFromRelative) const {
    drawWith(color_, commands, size, origin, clipFromRelative);
}

void Scenery::drawDepth(const gpu::Commands& commands, VkExtent2D size, const glm::dvec3& origin,
                        const glm::dmat4& clipFromRelative) const {
    drawWith(depth_, commands, size, origin, clipFromRelative);
}

void Scenery::drawWith(const Pipelines& pipelines, const gpu::Commands& commands, VkExtent2D size,
                       const glm::dvec3& origin, const glm::dmat4& clipFromRelative) const {
    commands.bindGraphics(pipelines.ground, size);
    ground_->draw(commands, layout(), origin, clipFromRelative);
    for (const House& house : scene_.houses) {
        commands.bindGraphics(pipelines.house, size);
        commands.push(layout(), HouseDraw{clipFromRelative, toGlm(house.position) - origin, glm::radians(house.yaw),
                                          toGlm(house.size)});
        vkCmdDraw(commands.get(), kHouseVertices, 1, 0, 0);
    }
}

}  // namespace sward::app
