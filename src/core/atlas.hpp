// The buffer that shaders read blades' textures and the field's layers from. See kSwardMapHeader.
#pragma once

#include <functional>

#include "core/world.hpp"

namespace sward {

/// One unused word, a slot for each species' texture, and then a map for each layer.
class Atlas {
public:
    /// Receives some words and the index of the first. The span lasts for the call.
    using Sink = std::function<void(std::uint32_t first, std::span<const std::uint32_t> words)>;

    explicit Atlas(const World& world);

    [[nodiscard]] std::uint32_t words() const { return words_; }
    /// Each is 0 if there is none.
    [[nodiscard]] std::uint32_t textureStart(std::size_t species) const;
    [[nodiscard]] std::uint32_t mapStart(const Layer* layer) const;

    void writeTextures(const Sink& sink) const;
    /// Writes what follows from some rows of a layer: the first, and the one after the last.
    void writeLayer(std::size_t index, glm::uvec2 rows, const Sink& sink) const;

private:
    struct Map {
        glm::uvec2 size;
        std::uint32_t start;
        std::uint32_t texelsInWord;
    };

    const World& world_;
    std::vector<Map> maps_;
    std::uint32_t words_;
};

}  // namespace sward
