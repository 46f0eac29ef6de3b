#include "host/sun_shadows.hpp"

#include <algorithm>
#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "host/pass.hpp"

namespace sward::app {
namespace {

constexpr std::uint32_t kCascadeSize = 2048;
constexpr std::array<double, kMaxCascades> kCascadeRadii{32, 160, 800, 4000};
/// How far towards the sun a hill can be and still cast its shadow.
constexpr double kCasterReach = 6000;

/// Smaller meshes are among the grass, which shades itself, or would fall between a cascade's texels.
constexpr std::array<float, 3> kSmallestCasters{0.3f, 0.7f, 2.5f};

constexpr std::uint32_t kGrassSize = 640;
constexpr float kGrassRadius = 5.5f;
constexpr std::uint32_t kGrassBlades = 500'000;

/// Rotates the world so that z points to the sun and x is level.
glm::dmat3 sunFromWorld(const Point3& sunDirection) {
    const glm::dvec3 sun = normalize(toGlm(sunDirection));
    return glm::lookAt(glm::dvec3(0), -sun, std::abs(sun.y) > 0.999 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0));
}

/// A box of some half-size round the origin, with depth 1 nearest the sun.
glm::dmat4 clipOf(const glm::dmat3& rotation, const glm::dvec3& halfSize) {
    return scale(translate(glm::dmat4(1), {0, 0, 0.5}), glm::dvec3(1, 1, 0.5) / halfSize) * glm::dmat4(rotation);
}

/// Moving a map by whole texels keeps its edges still.
glm::dvec3 snapped(const glm::dmat3& rotation, const glm::dvec3& point, const glm::dvec3& step) {
    return transpose(rotation) * (round(rotation * point / step) * step);
}

VkExtent2D mapSize(const Finish& finish, std::uint32_t side) {
    return finish.shadows ? VkExtent2D{side, side} : VkExtent2D{1, 1};
}

}  // namespace

SunShadows::SunShadows(const Context& context, const Scene& scene, const Finish& finish, Renderer& renderer)
    : scene_(scene),
      enabled_(finish.shadows),
      cascadeMaps_(context.device(), {.size = mapSize(finish, kCascadeSize),
                                      .format = kDepthFormat,
                                      .usage = kDepthUsage,
                                      .type = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                      .slices = kMaxCascades}),
      grassMap_(context.device(), {mapSize(finish, kGrassSize), kDepthFormat, kDepthUsage}) {
    for (std::uint32_t i = 0; i < kMaxCascades; ++i)
        cascades_[i].layer = cascadeMaps_.makeView(context.device(), VK_IMAGE_VIEW_TYPE_2D, i, 1);
    context.run([&](const gpu::Commands& commands) {
        for (const gpu::Image* map : {&cascadeMaps_, &grassMap_}) commands.transition(*map, {kResting.use}, kResting);
    });
    if (!enabled_) return;
    Target target{.size = grassMap_.size(),
                  .depthFormat = kDepthFormat,
                  .depthOrder = DepthOrder::kReversed,
                  .output = Output::kDepth};
    grassView_.emplace(renderer, ViewDesc{.target = target, .maxBlades = kGrassBlades, .maxMeshes = kGrassBlades / 4});
    target.size = cascadeMaps_.size();
    const FieldDesc& field = scene.field.desc();
    if (field.placedKinds.empty() && std::ranges::none_of(field.species, standsApart)) return;
    for (std::size_t i = 0; i < kSmallestCasters.size(); ++i) {
        cascades_[i].meshes.emplace(renderer, ViewDesc{.target = target,
                                                       .shown = Tier::kPlaced | Tier::kScatteredApart,
                                                       .smallestMesh = kSmallestCasters[i]});
    }
}

std::optional<Shadows> SunShadows::aim(const Point3& camera, const Point3& sunDirection) {
    if (!enabled_) return std::nullopt;
    camera_ = camera;
    const glm::dvec3 eye = toGlm(camera);
    const glm::dmat3 rotation = sunFromWorld(sunDirection);
    const bool actorsMoved =
        std::exchange(hadActors_, std::ranges::any_of(scene_.script.actors(),
                                                      [](const Actor& actor) { return actor.color.has_value(); })) ||
        hadActors_;
    for (std::size_t i = 0; i < kMaxCascades; ++i) {
        // Coarse steps mean that a cascade is seldom drawn again.
        const glm::dvec3 centre = snapped(rotation, eye, glm::dvec3(kCascadeRadii[i] / 4));
        const glm::dmat4 clip = clipOf(rotation, {kCascadeRadii[i], kCascadeRadii[i], kCasterReach});
        Cascade& cascade = cascades_[i];
        cascade.stale = cascade.stale || cascade.meshes || actorsMoved || centre != cascade.centre ||
                        clip != cascade.clipFromCentre;
        cascade.centre = centre;
        cascade.clipFromCentre = clip;
        matrices_[i] = std::bit_cast<Matrix4>(translate(clip, eye - centre));
    }

    const double ground = scene_.field.groundHeight({camera.x, camera.z, camera.y}).value_or(camera.y);
    grassRadius_ = camera.y - ground < kGrassRadius ? kGrassRadius : 0;
    const glm::dvec3 halfSize(kGrassRadius, kGrassRadius, kGrassRadius + 1.5);
    grassMatrix_ = translate(clipOf(rotation, halfSize), eye - snapped(rotation, eye, halfSize * (2.0 / kGrassSize)));
    return Shadows{{cascadeMaps_.view()}, kCascadeSize, matrices_, camera, DepthOrder::kReversed};
}

void SunShadows::drawScenery(const gpu::Commands& commands, const Scenery& scenery) {
    for (Cascade& cascade : cascades_) {
        if (!enabled_ || !std::exchange(cascade.stale, false)) continue;
        drawPass(commands, {.depth = &cascadeMaps_, .depthLayer = cascade.layer.get()},
                 [&] { scenery.drawDepth(commands, cascadeMaps_.size(), cascade.centre, cascade.clipFromCentre); });
    }
}

void SunShadows::drawMeshes(const gpu::Commands& commands) {
    for (Cascade& cascade : cascades_) {
        if (!cascade.meshes) continue;
        cascade.meshes->prepare(commands.get(), {.clipFromWorld = std::bit_cast<Matrix4>(cascade.clipFromCentre),
                                                 .origin = {cascade.centre.x, cascade.centre.y, cascade.centre.z}});
        drawPass(commands,
                 {.depth = &cascadeMaps_, .depthLayer = cascade.layer.get(), .load = VK_ATTACHMENT_LOAD_OP_LOAD},
                 [&] { cascade.meshes->draw(commands.get()); });
    }
}

std::vector<ViewStats> SunShadows::cascadeStats() const {
    std::vector<ViewStats> all;
    for (const Cascade& cascade : cascades_) {
        if (cascade.meshes) all.push_back(cascade.meshes->stats());
    }
    return all;
}

void SunShadows::drawGrass(const gpu::Commands& commands) {
    if (!grassView_ || grassRadius_ == 0) return;
    grassView_->prepare(commands.get(), {.clipFromWorld = std::bit_cast<Matrix4>(grassMatrix_), .origin = camera_});
    drawPass(commands, {.depth = &grassMap_}, [&] { grassView_->draw(commands.get()); });
}

}  // namespace sward::app
