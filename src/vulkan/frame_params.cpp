#include "vulkan/frame_params.hpp"

#include <algorithm>

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/check.hpp"
#include "core/local_winds.hpp"
#include "core/species_params.hpp"
#include "core/weather.hpp"

namespace sward {
namespace {

using namespace shader;

bool isFinite(const Matrix4& matrix) {
    return std::ranges::all_of(matrix, [](double value) { return std::isfinite(value); });
}

void checkShadows(const Check& check, const Shadows& shadows) {
    if (shadows.image.view == VK_NULL_HANDLE) check.refuse("shadows->image", "has no view");
    check.within("shadows->size", shadows.size, 1, 65536);
    check.inWorld("shadows->origin", shadows.origin);
    for (const Matrix4& cascade : shadows.clipFromWorld) {
        const dmat4 matrix = make_mat4(cascade.data());
        if (!std::isnormal(determinant(matrix)) || row(matrix, 3) != dvec4(0, 0, 0, 1)) {
            check.refuse("shadows->clipFromWorld", "must be finite orthographic projections");
        }
    }
}

void setShadows(SwardFrame& params, const Shadows& shadows, const dvec3& viewer) {
    params.cascadeCount = static_cast<uint>(shadows.clipFromWorld.size());
    params.shadowNearness = shadows.depthOrder == DepthOrder::kReversed ? vec2(1, 0) : vec2(-1, 1);
    for (uint i = 0; i < params.cascadeCount; ++i) {
        const dmat4 matrix =
            translate(unitScreenFrom(shadows.clipFromWorld[i], shadows.depthOrder), viewer - toVec(shadows.origin));
        const double scale = min(length(dvec3(row(matrix, 0))), length(dvec3(row(matrix, 1))));
        params.shadowFromViewer[i] = matrix;
        params.shadowTexels[static_cast<int>(i)] = static_cast<float>(1 / (scale * shadows.size));
    }
}

void checkFrame(const FrameDesc& frame) {
    const Check check("FrameDesc::");
    for (const Viewer& viewer : frame.viewers) {
        check.inWorld("viewers' position", viewer.position);
        check.within("viewers' focalLength", viewer.focalLength, 1e-3, 1e8);
    }
    check.within("detail.thinWidth", frame.detail.thinWidth, 0, 100);
    check.within("detail.curveError", frame.detail.curveError, 1e-6, 1e6);
    check.within("detail.rangeScale", frame.detail.rangeScale, 0.01, 4);
    check.within("detail.fade", frame.detail.fade, 0.001, 1);
    check.within("detail.veilDepth", frame.detail.veilDepth, 0, 1000);
    check.within("detail.filtering", frame.detail.filtering, 0, 1);
    check.within("densityScale", frame.densityScale, 0, 1);
    double blowing = 0;
    for (const LocalWind& wind : frame.localWinds) {
        checkLocalWind(Check("FrameDesc::localWinds' "), wind);
        blowing += isBlowing(wind, frame.time) ? 1 : 0;
    }
    check.within("localWinds' number", blowing, 0, kMaxLocalWinds);
    if (frame.area) check.ordered("area", *frame.area);
    if (frame.shadows) checkShadows(check, *frame.shadows);
    if (frame.clouds && (frame.clouds->image.view == VK_NULL_HANDLE || !isFinite(frame.clouds->uvFromWorld))) {
        check.refuse("clouds", "needs an image view and a finite matrix");
    }
}

}  // namespace

dmat4 unitScreenFrom(const Matrix4& clipFromWorld, DepthOrder order) {
    const dmat4 rows = transpose(make_mat4(clipFromWorld.data()));
    const dvec4 nearness = order == DepthOrder::kReversed ? rows[2] : rows[3] - rows[2];
    return transpose(dmat4((rows[0] + rows[3]) / 2.0, (rows[1] + rows[3]) / 2.0, nearness, rows[3]));
}

dmat4 hostFromField(const Space& space) {
    const dmat3 axes(dvec3(1, 0, 0), toVec(space.direction({0, 1, 0})), toVec(space.direction({0, 0, 1})));
    return dmat4(axes / space.metresPerUnit);
}

FieldFrame::FieldFrame(const FrameDesc& hosts) : desc(hosts) {
    const Check check("FrameDesc::");
    const Space& space = hosts.space;
    check.within("space.metresPerUnit", space.metresPerUnit, 1e-9, 1e9);
    check.inWorld("space.origin", space.origin);
    check.within("viewers.size()", static_cast<double>(hosts.viewers.size()), 1, kMaxViewers);
    for (std::size_t i = 0; i < hosts.viewers.size(); ++i)
        viewers[i] = {space.toField(hosts.viewers[i].position), hosts.viewers[i].focalLength};
    desc.viewers = std::span(viewers).first(hosts.viewers.size());
    const auto converted = [&](const Matrix4& matrix, const dvec3& shift) {
        return std::bit_cast<Matrix4>(translate(make_mat4(matrix.data()) * hostFromField(space), shift));
    };
    if (desc.clouds) desc.clouds->uvFromWorld = converted(desc.clouds->uvFromWorld, -toVec(space.origin));
    if (desc.shadows) {
        const std::span<const Matrix4> matrices = desc.shadows->clipFromWorld;
        check.within("shadows->clipFromWorld.size()", static_cast<double>(matrices.size()), 1, kMaxCascades);
        for (std::size_t i = 0; i < matrices.size(); ++i) cascades[i] = converted(matrices[i], {});
        desc.shadows->clipFromWorld = std::span(cascades).first(matrices.size());
        desc.shadows->origin = space.toField(desc.shadows->origin);
    }
    checkFrame(desc);
}

Moment momentOf(const FrameDesc& frame, const SwardSky& sky, const SwardMarks& marks) {
    Moment moment{sky, marks, frame.time};
    for (const LocalWind& wind : frame.localWinds) {
        if (isBlowing(wind, frame.time)) moment.localWinds[moment.marks.windCount++] = wind;
    }
    for (std::size_t i = 0; i < kMaxViewers; ++i)
        moment.viewers[i] = frame.viewers[std::min(i, frame.viewers.size() - 1)];
    return moment;
}

SwardFrame frameParams(const World& world, const FrameDesc& frame, const Moment& now, const Moment& earlier) {
    const dvec3 viewer = toVec(frame.viewers.front().position);
    const dvec2 onMap(viewer.x, viewer.z);
    const auto fromViewer = [&](Point2 point) { return clamp(toVec(point) - onMap, -1e30, 1e30); };
    SwardFrame params{.sky = now.sky,
                      .detail = detailParams(frame.detail),
                      .earlierSky = earlier.sky,
                      .area = frame.area ? dvec4(fromViewer(frame.area->min), fromViewer(frame.area->max))
                                         : dvec4(-1e30, -1e30, 1e30, 1e30),
                      .up = upOf(world.desc().ground, viewer),
                      .viewerPlace = placeOf(onMap),
                      .viewerCell = cellAt({viewer.x, viewer.z}),
                      .viewerOnGround = -fromViewer(world.layerRegion().min),
                      .viewerCount = static_cast<uint>(frame.viewers.size()),
                      .speciesCount = static_cast<uint>(world.species().size()),
                      .densityScale = frame.densityScale,
                      .viewerHeight = static_cast<float>(viewer.y),
                      .viewerAltitude = static_cast<float>(dot(viewer, dvec3(upOf(world.desc().ground)))),
                      .showsCanopy = (frame.shown & Tier::kCanopy) == Tier::kNone ? 0U : 1U};
    for (std::size_t i = 0; i < frame.viewers.size(); ++i) {
        params.viewers[i] = vec4(toVec(frame.viewers[i].position) - viewer, frame.viewers[i].focalLength);
        params.viewers[kSwardViewerSlots + i] =
            vec4(toVec(earlier.viewers[i].position) - viewer, earlier.viewers[i].focalLength);
    }
    for (const uint when : {kSwardNow, kSwardBefore}) {
        const Moment& moment = when == kSwardNow ? now : earlier;
        params.marks[when] = moment.marks;
        for (uint i = 0; i < moment.marks.windCount; ++i)
            params.localWinds[when * kSwardLocalWindSlots + i] =
                localWindParams(moment.localWinds[i], moment.time, viewer);
    }
    if (frame.shadows) setShadows(params, *frame.shadows, viewer);
    if (frame.clouds) {
        dmat4 uvFromViewer = translate(make_mat4(frame.clouds->uvFromWorld.data()), viewer);
        // The texture repeats, so whole turns can go before they cost precision.
        uvFromViewer[3] = fract(uvFromViewer[3]);
        params.cloudFromViewer = uvFromViewer;
        params.hasCloudTexture = 1;
    }
    return params;
}

}  // namespace sward
