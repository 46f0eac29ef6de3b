// A field with some of everything, and a game's worth of changes to it.
#pragma once

#include <random>

#include "support/fields.hpp"
#include "support/models.hpp"

namespace sward::test {

/// `mixedField()` with near patches, scattered cards and placed cubes.
inline FieldDesc busyField() {
    FieldDesc desc = mixedField();
    desc.models = {cardModel(), cubeModel(), leafyPatch()};
    desc.species.push_back({.name = "cards", .density = 0.3f, .range = 20, .model = "card"});
    desc.patches = NearPatches{.model = "patch", .range = 5, .tolerance = 0.2f};
    desc.placedKinds = {{.model = "cube"}};
    desc.placed = {{.position = {0, 0, 1}}};
    return desc;
}

/// Changes a `busyField()` at random. It reuses ids and places, so the field stays about the same size.
class Churn {
public:
    static constexpr std::uint32_t kKinds = 7;

    Churn(Field& field, std::uint32_t seed) : field_(field), random_(seed) {}

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    Point2 somewhere() { return {between(-12, 18), between(-8, 20)}; }

    void edit(std::uint32_t kind) {
        const Point2 at = somewhere();
        const auto id = static_cast<std::uint32_t>(random_() % 16);
        switch (kind % kKinds) {
            case 0:
                return field_.setClearing(ClearingId{id}, {Circle{at, between(0.2, 1.5)}});
            case 1:
                return field_.removeClearing(ClearingId{id});
            case 2:
                return field_.place({.id = PlacedId{id + 1}, .position = {at.x, 0, at.z}});
            case 3:
                return field_.treat({Circle{at, 1}}, id % 2 == 0 ? Treatment(Cut{}) : Regrow{});
            case 4:
                return field_.setHeights({2 * id, id}, {1, 1, {static_cast<float>(between(-0.5, 0.5))}});
            case 5:
                return field_.setLayer("paint", {id % 3, id % 2}, {1, 1, {static_cast<std::uint16_t>(4000 * id)}});
            default:
                Species species = field_.desc().species.front();
                species.density = 100 + 10 * static_cast<float>(id);
                return field_.setSpecies(0, species);
        }
    }

    /// Balls go round in circles.
    void roll(double time) {
        std::array<Collider, 4> balls;
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const double radius = 2 + static_cast<double>(i);
            const double angle = 3 * time / radius;
            balls[i] = {ColliderId{i}, Sphere{{radius * std::cos(angle), 0.3, 2 + radius * std::sin(angle)}}};
        }
        field_.advance(time, balls);
    }

private:
    Field& field_;
    std::mt19937 random_;
};

}  // namespace sward::test
