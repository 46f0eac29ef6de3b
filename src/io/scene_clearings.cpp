#include "io/scene_clearings.hpp"

#include <array>

namespace sward {
namespace {

using Shape = decltype(Clearing::shape);

template <class T>
void require(SceneTable& table, std::string_view key, T& value) {
    if (!table.read(key, value)) table.refuse(key, "is needed for this shape");
}

Shape readCircle(SceneTable& table) {
    Circle circle;
    require(table, "centre", circle.centre);
    table.read("radius", circle.radius);
    return circle;
}

Shape readBox(SceneTable& table) {
    Box box;
    require(table, "centre", box.centre);
    table.read("size", box.size);
    table.read("yaw", box.yaw);
    return box;
}

Shape readPolygon(SceneTable& table) {
    Polygon polygon;
    require(table, "points", polygon.corners);
    return polygon;
}

Shape readPath(SceneTable& table) {
    Path path;
    require(table, "points", path.points);
    table.read("width", path.width);
    return path;
}

struct NamedShape {
    std::string_view name;
    Shape (*read)(SceneTable&);
};

constexpr std::array<NamedShape, 4> kClearingShapes{
    {{"circle", readCircle}, {"box", readBox}, {"polygon", readPolygon}, {"path", readPath}}};

}  // namespace

Area readArea(SceneTable& table) {
    std::string shape = "circle";
    table.read("shape", shape);
    Area area{table.pick("shape", shape, kClearingShapes, "shapes").read(table)};
    table.read("edge", area.edge);
    table.read("heights", area.heights);
    return area;
}

std::map<ClearingId, Clearing> readClearings(SceneTable& root) {
    std::map<ClearingId, Clearing> clearings;
    for (SceneTable& table : root.tables("clearing")) {
        Clearing clearing = readArea(table);
        table.finish();
        clearings.emplace(ClearingId{clearings.size()}, std::move(clearing));
    }
    return clearings;
}

}  // namespace sward
