// Sweeps colliders through a sheet of trails.
#pragma once

#include "core/sheet.hpp"
#include "core/undersides.hpp"

namespace sward {

class World;

/// How a field's species give way to bodies, taken together.
struct Yielding {
    explicit Yielding(std::span<const shader::SwardSpecies> species);

    float tallest = 0;
    float margin = 0;   ///< Metres beyond a body at which the tallest plants start to bend.
    float fastest = 0;  ///< Metres a second at which ceilings rise.
    float slowest = HUGE_VALF;
    float longest = 0;  ///< Seconds after which no trail shows.
};

/// A time as the clock of `SwardMarks`.
std::uint32_t ticksOf(double time);

class Trails {
public:
    explicit Trails(std::uint64_t bytes);

    /// See `Field::advance`.
    void advance(const World& world, double time, std::span<const Collider> colliders);
    /// Takes another's trails, as they stand at `time`, and forgets the colliders.
    void replace(Sheet sheet, double time);

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

private:
    struct Known {
        ColliderId id;
        RoundedBox body;
    };
    /// Pages in a ring, from the least recently pressed. Link 0 is its start and end, and page n is link n + 1.
    struct Link {
        std::uint32_t earlier = 0;
        std::uint32_t later = 0;
        SquareKey key;
        double time = 0;
    };
    /// One pose of one body.
    struct Stamp {
        const Yielding& yielding;
        std::uint32_t face = 1;
        std::uint32_t tick = 0;
        glm::vec2 heading{};  ///< Of length 1 for a body that moves briskly.
        double top = 0;
        glm::dvec2 roots{};  ///< The least and greatest height at which there may be ground.
    };

    /// One underside at the samples round it, in rows.
    struct Print {
        glm::i64vec2 first{};  ///< In samples from the origin.
        glm::ivec2 size{};
        int stride = 0;
        std::vector<std::int32_t> ceilings;  ///< In steps above the shape's middle, and huge out of its reach.
        std::vector<std::uint32_t> leans;
    };

    void sweep(const World& world, const Yielding& yielding, const RoundedBox& from, const RoundedBox& to,
               double since);
    template <class Shape>
    void press(const Stamp& stamp, const glm::dvec3& middle, const Shape& shape);
    template <class Shape>
    void trace(const Stamp& stamp, const glm::dvec3& middle, const Shape& shape);
    void pressSquare(const Stamp& stamp, glm::ivec2 coord, int storey, double middleHeight);
    /// Returns the first pair of a square's page, which it makes the newest.
    std::uint32_t touch(const SquareKey& key);
    void link(std::uint32_t first, const SquareKey& key, double time);
    void unlink(std::uint32_t link);
    void dropOldest();

    Sheet sheet_;
    std::vector<Link> links_{1};
    std::vector<Known> known_;  ///< In order of id.
    std::vector<Known> incoming_;
    Print print_;
    double time_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace sward
