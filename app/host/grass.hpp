#pragma once

#include "gpu/commands.hpp"
#include "host/shot.hpp"
#include "sward/view.hpp"

namespace sward::app {

/// A way to draw a scene's blades on a stage: Sward's, or the benchmark's baseline.
class Grass {
public:
    virtual ~Grass() = default;

    /// Outside the stage's pass. Shaders can read `depth`, which holds the scenery.
    virtual void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) = 0;
    /// Inside it.
    virtual void draw(const gpu::Commands& commands) = 0;
};

/// One that can be benchmarked.
class CountedGrass : public Grass {
public:
    /// Of the last frame that has completed.
    [[nodiscard]] virtual std::uint64_t bladesDrawn() const = 0;
    [[nodiscard]] virtual std::uint64_t trianglesDrawn() const = 0;  ///< Of meshes.
    [[nodiscard]] virtual std::uint64_t deviceBytes() const = 0;
};

}  // namespace sward::app
