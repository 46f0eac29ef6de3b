#include "viewer/studio.hpp"

namespace sward::app {
namespace {

constexpr Finish kDraftFinish{.shadows = false, .squareAngle = 1.0 / 20};
constexpr Detail kDraftDetail{.thinWidth = 2, .curveError = 0.9f, .rangeScale = 0.3f};

}  // namespace

void Studio::fit(const std::shared_ptr<Scene>& scene, const Viewing& viewing, VkExtent2D size) {
    if (!stage_ || scene != scene_ || viewing.draft != draft_) {
        grass_.reset();
        stage_.reset();
        scene_ = scene;
        draft_ = viewing.draft;
        stage_.emplace(
            context_, *scene_,
            StageDesc{.size = size,
                      .sampling = draft_ ? Sampling::kSingle : Sampling::kCoverage,
                      .film = Film::kScreen,
                      .finish = draft_ ? kDraftFinish : Finish{},
                      .renderer = {.canopy = Pacing::kSpread, .finesse = draft_ ? Finesse::kDraft : Finesse::kFull}});
    }
    if (stage_->size().width != size.width || stage_->size().height != size.height) stage_->resize(size);
    static_assert(static_cast<int>(Overlay::kRasteriser) == static_cast<int>(DebugView::kRasteriser));
    const Made wanted{viewing.overlay == Overlay::kLayers ? DebugView::kNone : static_cast<DebugView>(viewing.overlay),
                      viewing.rasteriser, viewing.hardwareWidth,
                      scene->quality == Quality::kUltra ? Quality::kUltra : Quality::kHigh};
    if (grass_ && wanted == made_) return;
    made_ = wanted;
    ViewDesc view = stage_->viewDesc(made_.rasteriser);
    view.debug = made_.debug;
    view.hardwareWidth = made_.hardwareWidth;
    grass_.emplace(stage_->renderer, view);
}

const Stage& Studio::draw(const std::shared_ptr<Scene>& scene, const Viewing& viewing, Shot shot,
                          std::span<const LocalWind> winds) {
    const glm::uvec2 size = max(glm::vec2(shot.size.width, shot.size.height) * viewing.resolution + 0.5f, 1.0f);
    shot.size = {size.x, size.y};
    fit(scene, viewing, shot.size);

    Shot detailed = viewing.frozen.value_or(shot);
    detailed.size = shot.size;
    const Viewer viewer = detailed.viewer();
    const bool charts = viewing.overlay == Overlay::kLayers && viewing.species < scene->field.desc().species.size();
    Tier shown = Tier::kAll;
    // The canopy would hide where the blades end.
    if (viewing.overlay != Overlay::kNone || viewing.frozen)
        shown = Tier{~static_cast<std::uint32_t>(Tier::kCanopy)} & Tier::kAll;
    if (charts) shown = Tier::kPlaced;
    stage_->frame = {.viewers = {&viewer, 1},
                     .sky = scene->sky,
                     .localWinds = winds,
                     .detail = viewing.draft ? kDraftDetail : Detail::of(scene->quality),
                     .densityScale = viewing.densityScale,
                     .area = viewing.area,
                     .shown = shown};
    stage_->charted = charts ? std::optional(viewing.species) : std::nullopt;
    grass_->viewport = VkViewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
    grass_->cullAs = viewing.frozen;

    report_ = {.timing = stage_->draw(shot, *grass_),
               .renderer = stage_->renderer.stats(),
               .view = grass_->view.stats(),
               .size = shot.size};
    std::vector<ViewStats> shadows = stage_->shadows().cascadeStats();
    shadows.push_back(stage_->shadows().grassStats());
    for (const ViewStats& shadow : shadows) {
        report_.shadowMs += shadow.gpuMs.total();
        report_.shadowBytes += shadow.deviceBytes;
    }
    stage_->frame.viewers = {};
    return *stage_;
}

}  // namespace sward::app
