#include "vulkan/view_camera.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/check.hpp"
#include "vulkan/frame_params.hpp"

namespace sward {
namespace {

using namespace shader;

static_assert(Tier{kSwardPatchTier} == Tier::kPatches && Tier{kSwardBladeTier} == Tier::kBlades &&
              Tier{kSwardScatteredTier} == Tier::kScattered && Tier{kSwardApartTier} == Tier::kScatteredApart &&
              Tier{kSwardPlacedTier} == Tier::kPlaced);

/// The one point that a projection gives no place on screen. For an orthographic one it is a direction.
dvec4 eyeOf(const dmat4& screenFromWorld) {
    const dvec4 eye = inverse(screenFromWorld)[2];
    const bool perspective = dvec3(row(screenFromWorld, 3)) != dvec3(0);
    return perspective ? eye / eye.w : dvec4(normalize(dvec3(eye)), 0);
}

void setPlanes(ViewParams& params, const dmat4& unitScreenFromLocal, Culling culling) {
    const dmat4 rows = transpose(unitScreenFromLocal);
    for (int i = 0; i < 6; ++i) {
        const dvec4 plane = i % 2 == 0 ? rows[i / 2] : rows[3] - rows[i / 2];
        const double scale = length(dvec3(plane));
        // An infinite far plane has no normal.
        params.planes[i] =
            culling == Culling::kOn && scale > 1e-12 * std::abs(plane.w) ? plane / scale : dvec4(0, 0, 0, 1);
    }
}

VkRect2D rectOf(const Check& check, const ViewPlan& plan, const std::optional<VkViewport>& viewport) {
    if (!viewport) return {{}, plan.target.size};
    const vec4 rect(viewport->x, viewport->y + min(viewport->height, 0.0f), viewport->width, abs(viewport->height));
    for (int i = 0; i < 4; ++i)
        check.within(i < 2 ? "viewport's corner" : "viewport's size", rect[i], i < 2 ? 0 : 1, kMaxStrips * kStripWidth);
    if (rect != floor(rect) || viewport->minDepth != 0 || viewport->maxDepth != 1)
        check.refuse("viewport", "must be in whole pixels, with depths from 0 to 1");
    return {{static_cast<int>(rect.x), static_cast<int>(rect.y)},
            {static_cast<uint>(rect.z), static_cast<uint>(rect.w)}};
}

}  // namespace

ViewCamera::ViewCamera(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view)
    : rect_(rectOf(Check("ViewFrame::"), plan, view.viewport)),
      origin_(toVec(frame.space.toField(view.origin))),
      unitScreenFromOrigin_(unitScreenFrom(view.clipFromWorld, plan.target.depthOrder) * hostFromField(frame.space)),
      jitter_(dvec2(view.jitter[0], view.jitter[1]) / dvec2(rect_.extent.width, rect_.extent.height)) {
    const Check check("ViewFrame::");
    check.inWorld("origin", {origin_.x, origin_.y, origin_.z});
    for (const float pixels : view.jitter) check.within("jitter", pixels, -16, 16);
    if (!std::isnormal(determinant(unitScreenFromOrigin_))) check.refuse("clipFromWorld", "is singular or not finite");
    if (view.viewport && view.viewport->height < 0)
        unitScreenFromOrigin_ = scale(translate(dmat4(1), {0, 1, 0}), {1, -1, 1}) * unitScreenFromOrigin_;
    eye_ = eyeOf(unitScreenFromOrigin_);
    if (eye_.w == 0) return;
    const dvec3 eye = origin_ + dvec3(eye_);
    check.inWorld("clipFromWorld's eye", {eye.x, eye.y, eye.z});
    if ((unitScreenFromOrigin_ * eye_).z <= 0)
        check.refuse("clipFromWorld", "has its depth running the other way from Target::depthOrder, or is transposed");
}

dmat4 ViewCamera::screenFrom(const dvec3& point, VkExtent2D size) const {
    return scale(dmat4(1), dvec3(size.width, size.height, 1)) * translate(unitScreenFromOrigin_, point - origin_);
}

ViewParams ViewCamera::params(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view,
                              const ViewCamera& earlier) const {
    const dvec3 centre = eye_.w == 0 ? frame.viewers.front().position : origin_ + dvec3(eye_);
    const ivec2 originCell = cellAt({centre.x, centre.z});
    const dvec3 local(originCell.x * double{kSwardCellSize}, std::floor(centre.y),
                      originCell.y * double{kSwardCellSize});
    const uvec2 size(rect_.extent.width, rect_.extent.height);
    const dmat4 screenFromLocal = screenFrom(local, rect_.extent);
    ViewParams params{
        .screenFromLocal = screenFromLocal,
        .localFromScreen = inverse(screenFromLocal),
        .earlierFromLocal = translate(dmat4(1), dvec3((jitter_ - earlier.jitter_) * dvec2(size), 0)) *
                            earlier.screenFrom(local, rect_.extent),
        .eye = eye_.w == 0 ? eye_ : dvec4(centre - local, 1),
        .viewerFromLocal = local - frame.viewers.front().position,
        .originHeight = static_cast<int>(local.y * kSwardUnitsPerMetre),
        .originCell = originCell,
        .size = size,
        .entryCount = frame.entryCount,
        .batchCapacity = plan.batchCapacity,
        .largeCapacity = largeCapacityFor(rect_.extent),
        .part = view.part ? std::min(*view.part, (kWhole - 1) / std::max({plan.batchCapacity, plan.meshBatchLimit, 1U}))
                          : kWhole,
        .corner = {rect_.offset.x, rect_.offset.y},
        .shown = static_cast<uint>(plan.shown & frame.shown),
        .veilDepth = frame.detail.veilDepth,
    };
    ViewFrame culled = view;
    culled.clipFromWorld = view.cullAs.value_or(view.clipFromWorld);
    setPlanes(params, (view.cullAs ? ViewCamera(plan, frame, culled) : *this).screenFrom(local, {1, 1}), view.culling);
    return params;
}

SwardResult ViewCamera::result(const ViewPlan& plan, const CurrentFrame& frame) const {
    const dvec3& viewer = frame.viewers.front().position;
    const mat4 viewerFromScreen = inverse(screenFrom(viewer, rect_.extent));
    return {.viewerFromScreen = {viewerFromScreen[0], viewerFromScreen[1], viewerFromScreen[2], viewerFromScreen[3]},
            .eye = eye_ + dvec4(origin_ - viewer, 0) * eye_.w,
            .viewerInHost =
                dvec4(dvec3(hostFromField(frame.space) * dvec4(viewer - origin_, 0)), 1 / frame.space.metresPerUnit),
            .corner = {rect_.offset.x, rect_.offset.y},
            .blends = plan.blends() ? 1U : 0U,
            .flags = (plan.target.depthOrder == DepthOrder::kReversed ? kSwardReversedDepth : 0) |
                     (frame.space.up == UpAxis::kZ ? kSwardZUp : 0) | (plan.samples() == 4 ? kSwardFourSamples : 0)};
}

}  // namespace sward
