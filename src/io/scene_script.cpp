#include "io/scene_script.hpp"

#include <sstream>

#include "core/clearings.hpp"
#include "core/local_winds.hpp"
#include "core/treatments.hpp"
#include "io/files.hpp"
#include "io/scene_cameras.hpp"
#include "io/scene_clearings.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr double kMaxCopies = 100'000;

/// One of the keys `cut`, `scorch`, `flatten` and `regrow`.
std::optional<Treatment> readTreatment(SceneTable& table) {
    std::optional<Treatment> treatment;
    const auto read = [&](const char* key, auto make) {
        float value = 0;
        if (!table.read(key, value)) return;
        if (treatment) table.refuse(key, "cannot go with another of cut, scorch, flatten and regrow");
        checkTreatment(Check(table.path()), treatment.emplace(make(value)));
    };
    read("cut", [](float height) { return Cut{height}; });
    read("scorch", [](float amount) { return Scorch{amount}; });
    read("flatten", [](float amount) { return Flatten{.amount = amount}; });
    read("regrow", [](float amount) { return Regrow{amount}; });
    return treatment;
}

TimedTreatment readMark(SceneTable& table) {
    TimedTreatment mark{.area = readArea(table)};
    table.read("time", mark.time);
    const std::optional<Treatment> treatment = readTreatment(table);
    Point2 direction = Flatten{}.direction;
    table.read("direction", direction);
    table.finish();
    if (!treatment) table.refuse("cut", "or scorch, flatten or regrow is needed");
    mark.treatment = *treatment;
    if (auto* flatten = std::get_if<Flatten>(&mark.treatment)) flatten->direction = direction;
    checkTreatment(Check(table.path()), mark.treatment);
    checkClearing(Check(table.path()), mark.area);
    return mark;
}

/// Fills in the body, and the swath as wide as that. Returns the height of its middle.
double readBody(SceneTable& table, Mover& mover) {
    struct Named {
        std::string_view name;
        double radius;
    };
    constexpr std::array<Named, 3> kShapes{{{"sphere", 0.4}, {"capsule", 0.25}, {"box", 0}}};
    std::string shape = "sphere";
    table.read("shape", shape);
    double radius = table.pick("shape", shape, kShapes, "shapes").radius;
    double lift = 0;
    table.read("lift", lift);
    const Check check(table.path());
    check.within("lift", lift, -kMaxBodySize, 10000);
    if (shape == "box") {
        Point3 size{1.2, 0.6, 0.9};
        table.read("size", size);
        for (const double side : {size.x, size.y, size.z}) check.within("size", side, 0.001, kMaxBodySize);
        mover.body = Cuboid{{0, lift + size.y / 2, 0}, size};
        mover.swath = size.z;
        return lift + size.y / 2;
    }
    table.read("radius", radius);
    check.within("radius", radius, 0.001, kMaxBodySize / 2);
    mover.swath = 2 * radius;
    mover.body = Sphere{{0, lift + radius, 0}, radius};
    if (shape == "sphere") return lift + radius;
    double height = max(1.8, 2 * radius);
    table.read("height", height);
    check.within("height", height, 2 * radius, kMaxBodySize);
    mover.body = Capsule{{0, lift + radius, 0}, {0, lift + height - radius, 0}, radius};
    return lift + height / 2;
}

Mover readMover(SceneTable& table) {
    Mover mover;
    const double middle = readBody(table, mover);
    if (!table.read("path", mover.path) || mover.path.empty())
        table.refuse("path", "is needed, as in [[0, 0], [10, 0]]");
    table.read("speed", mover.speed);
    table.read("start", mover.start);
    table.read("laps", mover.laps);
    table.read("stay", mover.stay);
    table.read("below", mover.below);
    table.read("swath", mover.swath);
    table.read("color", mover.color);
    mover.treatment = readTreatment(table);
    LocalWind wash{.position = {0, middle, 0}};
    table.read("wash_radius", wash.radius);
    if (table.read("wash", wash.strength)) mover.wash = wash;
    const Check check(table.path());
    for (const Point2& point : mover.path) check.inWorld("path", {point.x, 0, point.z});
    check.within("speed", mover.speed, 1e-3, 1000);
    check.within("start", mover.start, 0, 1e9);
    check.within("laps", mover.laps, 0, 1e9);
    check.within("stay", mover.stay, 0, 1e9);
    check.within("swath", mover.swath, 0, 1000);
    check.within("color", mover.color, 1);
    check.within("wash", wash.strength, 0, 4);
    check.within("wash_radius", wash.radius, 0.01, 1000);
    return mover;
}

/// Copies are spread evenly over a square, each turned about its first point and some way along its path.
void readMovers(SceneTable& table, std::uint32_t seed, std::vector<Mover>& movers) {
    const Mover first = readMover(table);
    uint count = 1;
    double spread = 20;
    table.read("count", count);
    table.read("spread", spread);
    table.finish();
    Check(table.path()).within("count", count, 0, kMaxCopies - static_cast<double>(movers.size()));
    Check(table.path()).within("spread", spread, 0, 1e6);
    for (uint i = 0; i < count; ++i) {
        Mover& copy = movers.emplace_back(first);
        if (i == 0) continue;
        const uint bits = swardHash(seed, static_cast<uint>(movers.size()));
        const dvec2 origin = toVec(first.path.front()) + spread * (dvec2(rankPoint(seed, i)) / 0x1p32 - 0.5);
        const dvec2 turn = turned(swardFraction(bits, 0, 16));
        for (Point2& point : copy.path) {
            const dvec2 offset = toVec(point) - toVec(first.path.front());
            point = {origin.x + offset.x * turn.x - offset.y * turn.y,
                     origin.y + offset.x * turn.y + offset.y * turn.x};
        }
        copy.headStart = 1000.0 * swardFraction(bits, 16, 16);
    }
}

LocalWind readBlast(SceneTable& table, const Field& field) {
    LocalWind blast{.kind = LocalWindKind::kBlast};
    Point2 at;
    const bool placed = table.read("position", at);
    table.read("time", blast.start);
    table.read("radius", blast.radius);
    table.read("strength", blast.strength);
    table.finish();
    if (!placed) table.refuse("position", "is needed");
    blast.position = {at.x, groundNear(field, at), at.z};
    checkLocalWind(Check(table.path()), blast);
    return blast;
}

}  // namespace

SceneMarks::SceneMarks(SceneTable table, const std::filesystem::path& folder) {
    const auto readBytes = [&](const char* key, std::uint64_t& bytes) {
        double megabytes = static_cast<double>(bytes) / 1e6;
        table.read(key, megabytes);
        Check(table.path()).within(key, megabytes, 0.064, 128);
        bytes = static_cast<std::uint64_t>(std::llround(megabytes * 1e6));
    };
    readBytes("trail_megabytes", budget.trailBytes);
    readBytes("lasting_megabytes", budget.lastingBytes);
    if (std::string name; table.read("file", name)) file = findFile(folder, name);
    table.finish();
}

void SceneMarks::load(Field& field) const {
    if (file.empty()) return;
    readFile(file, [&](std::istream& in) {
        checkFileSize(file, 512, "saved marks");
        std::ostringstream bytes;
        bytes << in.rdbuf();
        field.loadMarks(std::as_bytes(std::span(bytes.view())));
    });
}

Script readScript(SceneTable& root, const Field& field) {
    ScriptDesc script;
    root.read("tick_rate", script.tickRate);
    for (SceneTable& table : root.tables("mover")) readMovers(table, field.desc().seed, script.movers);
    for (SceneTable& table : root.tables("mark")) script.treatments.push_back(readMark(table));
    for (SceneTable& table : root.tables("blast")) script.blasts.push_back(readBlast(table, field));
    return Script(std::move(script));
}

}  // namespace sward
