// Turns one model into the records of shared/model.glsl.
#pragma once

#include <cstring>

#include "core/patch_shape.hpp"

namespace sward {

/// Appends records to the models' words, and returns the index of the first.
template <class Record>
std::uint32_t appendRecords(std::vector<std::uint32_t>& words, std::span<const Record> records) {
    constexpr std::size_t kWords = sizeof(Record) / 4;
    const std::size_t first = (words.size() + kWords - 1) / kWords;
    words.resize((first + records.size()) * kWords);
    if (!records.empty()) std::memcpy(&words[first * kWords], records.data(), records.size_bytes());
    return static_cast<std::uint32_t>(first);
}

/// Fills in a model's materials, for which there is room from `firstMaterial` on, and appends their textures.
void packMaterials(const Model& model, std::uint32_t firstMaterial, std::vector<std::uint32_t>& words);

/// Each appends a model's geometry, after its materials: with its variants as they are, or as a patch's tufts.
shader::MeshModel packVariants(const Model& model, std::uint32_t firstMaterial, std::vector<std::uint32_t>& words);
shader::MeshModel packTufts(const Model& model, const PatchShape& shape, std::uint32_t firstMaterial,
                            std::vector<std::uint32_t>& words);

}  // namespace sward
