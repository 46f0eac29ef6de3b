#include "host/scenery.hpp"

#include "host/pass.hpp"
#include "host/shader.hpp"
#include "spirv/house_frag.hpp"
#include "spirv/house_vert.hpp"
#include "spirv/terrain_lifted_vert.hpp"
#include "spirv/terrain_vert.hpp"

namespace sward::app {

Scenery::Scenery(const Context& context, const Scene& scene, const gpu::Attachments& target,
                 VkDescriptorSetLayout stageSet, VkDescriptorSetLayout swardSet)
    : scene_(scene),
      terrain_(context, scene.field),
      sampler_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR)),
      setLayout_(context.device(), {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      set_(context.device(), setLayout_),
      layout_(gpu::makeLayout(context.device(), {setLayout_.get(), stageSet, swardSet}, sizeof(TerrainNode))) {
    static_assert(sizeof(HouseDraw) <= sizeof(TerrainNode));
    set_.bind(kHeightsBinding, {sampler_.get(), terrain_.heights().view(), kResting.layout});
    const auto inColor = [&](gpu::Spirv vertex, gpu::Spirv fragment) {
        return gpu::makeGraphics(context.device(), layout(),
                                 {.vertex = vertex, .fragment = fragment, .attachments = target});
    };
    const auto inDepth = [&](gpu::Spirv vertex) {
        return gpu::makeGraphics(
            context.device(), layout(),
            {.vertex = vertex, .attachments = {.depth = kDepthFormat}, .blend = gpu::Blend::kNoColor});
    };
    color_ = {inColor(spirv::kTerrainLiftedVert, {}), inColor(spirv::kHouseVert, spirv::kHouseFrag)};
    depth_ = {inDepth(spirv::kTerrainVert), inDepth(spirv::kHouseVert)};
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
    commands.bindGraphics(pipelines.terrain, size);
    terrain_.draw(commands, layout(), origin, clipFromRelative);
    for (const House& house : scene_.houses) {
        commands.bindGraphics(pipelines.house, size);
        commands.push(layout(), HouseDraw{clipFromRelative, toGlm(house.position) - origin, glm::radians(house.yaw),
                                          toGlm(house.size)});
        vkCmdDraw(commands.get(), kHouseVertices, 1, 0, 0);
    }
}

}  // namespace sward::app
