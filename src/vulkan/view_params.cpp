#include "vulkan/view_params.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/check.hpp"
#include "vulkan/frame_params.hpp"

namespace sward {
namespace {

using namespace shader;

static_assert(Tier{kPatchTier} == Tier::kPatches && Tier{kBladeTier} == Tier::kBlades &&
              Tier{kScatteredTier} == Tier::kScattered && Tier{kApartTier} == Tier::kScatteredApart &&
              Tier{kPlacedTier} == Tier::kPlaced);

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

}  // namespace

ViewParams viewParams(const ViewPlan& plan, const CurrentFrame& frame, const ViewFrame& view) {
    const Check check("ViewFrame::");
    check.inWorld("origin", view.origin);
    const dmat4 unitScreenFromWorld = unitScreenFrom(view.clipFromWorld, plan.target.depthOrder);
    if (!std::isnormal(determinant(unitScreenFromWorld))) check.refuse("clipFromWorld", "is singular or not finite");

    const dvec4 eye = eyeOf(unitScreenFromWorld);
    const dvec3 centre = eye.w == 0 ? frame.viewers.front().position : toVec(view.origin) + dvec3(eye);
    check.inWorld("clipFromWorld's eye", {centre.x, centre.y, centre.z});
    const ivec2 originCell = cellAt({centre.x, centre.z});
    const dvec3 origin(originCell.x * double{kSwardCellSize}, std::floor(centre.y),
                       originCell.y * double{kSwardCellSize});

    const uvec2 size(plan.target.size.width, plan.target.size.height);
    const dmat4 unitScreenFromLocal = translate(unitScreenFromWorld, origin - toVec(view.origin));
    const dmat4 screenFromLocal = scale(dmat4(1), dvec3(size, 1)) * unitScreenFromLocal;
    ViewParams params{
        .screenFromLocal = screenFromLocal,
        .localFromScreen = inverse(screenFromLocal),
        .eye = eye.w == 0 ? eye : dvec4(centre - origin, 1),
        .viewerFromLocal = origin - frame.viewers.front().position,
        .originHeight = static_cast<int>(origin.y * kSwardUnitsPerMetre),
        .originCell = originCell,
        .size = size,
        .entryCount = frame.entryCount,
        .batchCapacity = plan.batchCapacity,
        .largeCapacity = plan.largeCapacity,
        .part = view.part ? std::min(*view.part, (kWhole - 1) / std::max({plan.batchCapacity, plan.meshBatchLimit, 1U}))
                          : kWhole,
        .shown = static_cast<uint>(plan.shown & frame.shown),
        .hardwareWidth = plan.needsHardware(frame.widestPixels) ? plan.hardwareWidth : 1e30f,
    };
    setPlanes(params, unitScreenFromLocal, view.culling);
    return params;
}

}  // namespace sward
