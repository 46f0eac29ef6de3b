#include "host/scenery.hpp"

#include <algorithm>

#include "host/pass.hpp"
#include "spirv/body_frag.hpp"
#include "spirv/body_vert.hpp"
#include "spirv/house_frag.hpp"
#include "spirv/house_vert.hpp"
#include "spirv/mesh_vert.hpp"
#include "spirv/terrain_depth_only_frag.hpp"
#include "spirv/terrain_frag.hpp"
#include "spirv/terrain_lifted_vert.hpp"
#include "spirv/terrain_vert.hpp"

namespace sward::app {
namespace {

/// All but its matrix and colour, with its centre from `origin`.
struct BodyShape {
    glm::dvec3 origin;

    BodyDraw operator()(const Sphere& sphere) const {
        return (*this)(Capsule{sphere.centre, sphere.centre, sphere.radius});
    }
    BodyDraw operator()(const Capsule& capsule) const {
        const vec3 half = (toGlm(capsule.end) - toGlm(capsule.start)) / 2.0;
        const vec3 along = half == vec3(0) ? vec3(1, 0, 0) : normalize(half);
        return {.centre = toGlm(capsule.start) - origin + glm::dvec3(half),
                .radius = static_cast<float>(capsule.radius),
                .along = along,
                .halfAlong = length(half),
                .up = normalize(cross(along, std::abs(along.z) < 0.9f ? vec3(0, 0, 1) : vec3(1, 0, 0)))};
    }
    BodyDraw operator()(const Cuboid& cuboid) const {
        const vec3 half = toGlm(cuboid.size) / 2.0;
        const float radius = 0.25f * std::min({half.x, half.y, half.z});
        const vec3 along = normalize(toGlm(cuboid.along));
        return {.centre = toGlm(cuboid.centre) - origin,
                .radius = radius,
                .along = along,
                .halfAlong = half.x - radius,
                .up = normalize(cross(cross(along, vec3(toGlm(cuboid.up))), along)),
                .halfUp = half.y - radius,
                .halfAcross = half.z - radius};
    }
};

}  // namespace

Scenery::Scenery(const Context& context, const Scene& scene, const Finish& finish, const gpu::Attachments& target,
                 VkDescriptorSetLayout stageSet, VkDescriptorSetLayout swardSet)
    : context_(context),
      scene_(scene),
      finish_(finish),
      target_(target),
      smooth_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR)),
      exact_(gpu::makeSampler(context.device())),
      setLayout_(context.device(), std::vector(kVoidsBinding + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)),
      set_(context.device(), setLayout_),
      layout_(gpu::makeLayout(context.device(), {setLayout_.get(), stageSet, swardSet}, sizeof(BodyDraw))) {
    static_assert(std::max(sizeof(HouseDraw), sizeof(TerrainNode)) <= sizeof(BodyDraw));
}

Scenery::Pipelines Scenery::makePipelines(gpu::GraphicsDesc desc) const {
    const auto object = [&](gpu::Spirv vertex, gpu::Spirv fragment) {
        return gpu::makeGraphics(context_.device(), layout(),
                                 {.vertex = vertex,
                                  .fragment = desc.blend == gpu::Blend::kNoColor ? gpu::Spirv() : fragment,
                                  .attachments = desc.attachments,
                                  .blend = desc.blend});
    };
    Pipelines pipelines{.body = object(spirv::kBodyVert, spirv::kBodyFrag)};
    if (!scene_.houses.empty()) pipelines.house = object(spirv::kHouseVert, spirv::kHouseFrag);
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
        makePipelines({.vertex = spirv::kTerrainLiftedVert, .fragment = spirv::kTerrainFrag, .attachments = target_});
    if (finish_.shadows)
        depth_ = makePipelines({.vertex = spirv::kTerrainVert,
                                .fragment = spirv::kTerrainDepthOnlyFrag,
                                .attachments = {.depth = kDepthFormat},
                                .blend = gpu::Blend::kNoColor});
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
    ground_->draw(commands, layout(), origin, clipFromRelative, finish_.squareAngle);
    for (const House& house : scene_.houses) {
        commands.bindGraphics(pipelines.house, size);
        commands.push(layout(), HouseDraw{clipFromRelative, toGlm(house.position) - origin, glm::radians(house.yaw),
                                          toGlm(house.size)});
        vkCmdDraw(commands.get(), kHouseVertices, 1, 0, 0);
    }
    commands.bindGraphics(pipelines.body, size);
    for (const Actor& actor : scene_.script.actors()) {
        BodyDraw body = std::visit(BodyShape{origin}, actor.collider.body);
        const double reach = body.radius + body.halfAlong + body.halfUp + body.halfAcross;
        if (!actor.color ||
            !mayBeSeen(clipFromRelative, glm::dvec3(body.centre) - reach, glm::dvec3(body.centre) + reach))
            continue;
        body.clipFromRelative = clipFromRelative;
        body.color = toGlm(*actor.color);
        commands.push(layout(), body);
        vkCmdDraw(commands.get(), kBodyVertices, 1, 0, 0);
    }
}

}  // namespace sward::app
