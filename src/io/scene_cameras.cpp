#include "io/scene_cameras.hpp"

#include <algorithm>

#include "core/lattice.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kEyeHeight = 1.8;

double sideOf(const Field& field) {
    const dvec2 extent = extentOf(field.bounds());
    return std::max(extent.x, extent.y);
}

/// The first point with ground on a spiral out from a point, and that ground's height.
dvec3 footingNear(const Field& field, dvec2 point) {
    constexpr int kTries = 4096;
    const dvec2 start = clamp(point, toVec(field.bounds().min), toVec(field.bounds().max));
    for (int i = 0; i < kTries; ++i) {
        const dvec2 at = start + dvec2(turned(0.382f * static_cast<float>(i))) * (sideOf(field) * i / kTries);
        if (const std::optional<double> height = field.groundHeight({at.x, at.y})) return {at.x, *height, at.y};
    }
    return {start.x, 0, start.y};
}

/// Looks the way in which the most ground shows, near and far, and towards -z if that is as good as any.
Point3 openView(const Field& field, const dvec3& eye) {
    const double farthest = std::min(0.7 * sideOf(field), 1000.0);
    const double ahead = std::clamp(0.3 * sideOf(field), 2.0, 20.0);
    dvec3 best(eye.x, eye.y - kEyeHeight, eye.z - ahead);
    double bestScore = 0;
    for (int way = 0; way < 16; ++way) {
        const dvec2 along(std::sin(way * radians(22.5)), -std::cos(way * radians(22.5)));
        double horizon = -HUGE_VAL;
        double score = 0;
        for (int step = 0; step < 32; ++step) {
            const double metres = farthest * std::pow(0.85, 31 - step);
            const std::optional<double> height =
                field.groundHeight({eye.x + along.x * metres, eye.z + along.y * metres});
            if (!height || (*height - eye.y) / metres <= horizon) continue;
            horizon = (*height - eye.y) / metres;
            score += step / 16.0;
        }
        // A slope that fills the picture hides the sky.
        score -= 60 * std::max(horizon - 0.1, 0.0);
        if (score <= bestScore + (way == 0 ? 0 : 2)) continue;
        bestScore = score;
        best = eye + dvec3(along.x * ahead, std::clamp(horizon, -0.3, 0.3) * ahead - kEyeHeight, along.y * ahead);
    }
    return {best.x, best.y, best.z};
}

SceneCamera readCamera(SceneTable table, const Field& field, std::size_t index) {
    SceneCamera camera{.name = index == 0 ? "default" : "camera" + std::to_string(index)};
    table.read("name", camera.name);
    table.read("fov", camera.fov);
    const bool hasPosition = table.read("position", camera.position);
    const bool hasTarget = table.read("look_at", camera.lookAt);
    bool aboveGround = false;
    table.read("above_ground", aboveGround);
    table.finish();
    const Check check(table.path());
    check.within("fov", camera.fov, 0.1, 170);
    check.inWorld("position", camera.position);
    check.inWorld("look_at", camera.lookAt);

    const dvec2 middle = toVec(field.bounds().min) + extentOf(field.bounds()) / 2.0;
    const dvec3 footing = footingNear(field, hasPosition ? dvec2(camera.position.x, camera.position.z) : middle);
    if (!hasPosition) camera.position = {footing.x, footing.y + kEyeHeight, footing.z};
    if (hasPosition && aboveGround) camera.position.y += footing.y;
    if (hasTarget && aboveGround) camera.lookAt.y += footing.y;
    if (!hasTarget) camera.lookAt = openView(field, toVec(camera.position));
    if (camera.position == camera.lookAt) check.refuse("look_at", "must differ from the position");
    return camera;
}

}  // namespace

double groundNear(const Field& field, Point2 point) {
    return footingNear(field, toVec(point)).y;
}

std::vector<SceneCamera> readCameras(SceneTable& root, const Field& field) {
    std::vector<SceneTable> tables = root.tables("camera");
    if (tables.empty()) tables.emplace_back(nullptr, "camera.0.");
    std::vector<SceneCamera> cameras;
    for (const SceneTable& table : tables) {
        const SceneCamera camera = readCamera(table, field, cameras.size());
        if (std::ranges::find(cameras, camera.name, &SceneCamera::name) != cameras.end())
            table.refuse("name", "repeats \"" + camera.name + "\"");
        cameras.push_back(camera);
    }
    return cameras;
}

}  // namespace sward
