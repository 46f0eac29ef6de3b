// A field's description, and all that is derived from it and kept up to date as it changes.
#pragma once

#include <atomic>
#include <mutex>

#include "core/clearings.hpp"
#include "core/foliage.hpp"
#include "core/habitat.hpp"
#include "core/journal.hpp"
#include "core/layers.hpp"
#include "core/marks.hpp"
#include "core/model_book.hpp"
#include "core/surface.hpp"

namespace sward {

/// Each goes up with every change to its part.
struct Revisions {
    std::uint64_t species = 1;
    std::uint64_t rulebook = 1;
    std::uint64_t mesh = 1;
};

/// See `Field` for the calls that it shares.
class World {
public:
    explicit World(FieldDesc desc);

    [[nodiscard]] const FieldDesc& desc() const { return desc_; }
    [[nodiscard]] const Surface& surface() const { return *surface_; }
    /// What layers cover unless they say. It does not change when a mesh does.
    [[nodiscard]] const Region& layerRegion() const { return layerRegion_; }
    /// Each as if it grew alone. See `Community` for the rest.
    [[nodiscard]] std::span<const shader::SwardSpecies> species() const { return species_; }
    [[nodiscard]] const SpeciesLayers& layersOf(std::size_t species) const { return layers_[species]; }
    [[nodiscard]] const WholeMasks& wholeMasks() const { return wholeMasks_; }
    /// For the cell that these words are of.
    [[nodiscard]] shader::GroundWords groundWords(std::span<const std::uint32_t> words) const {
        return {words.data(), surface_->facets().data(), wholeMasks_.words().data()};
    }
    [[nodiscard]] const RuleTable& rules() const { return rules_; }
    [[nodiscard]] std::span<const shader::SwardClearingNode> clearings() const;
    [[nodiscard]] shader::SwardBook book() const {
        return {rules_.rules.data(), rules_.lists.data(), clearings().data()};
    }
    [[nodiscard]] const ModelBook& models() const { return models_; }
    /// The index of a species' model, if it has one.
    [[nodiscard]] std::optional<std::size_t> modelOf(const Species& species, std::size_t index) const;
    [[nodiscard]] const Foliage& foliage() const { return foliage_; }
    [[nodiscard]] Foliage& foliage() { return foliage_; }
    [[nodiscard]] const Marks& marks() const { return marks_; }
    [[nodiscard]] Marks& marks() { return marks_; }
    [[nodiscard]] const Yielding& yielding() const { return yielding_; }
    [[nodiscard]] const Journal& journal() const { return journal_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    /// Throws if there is no such species.
    void requireSpecies(std::size_t index) const;
    /// Throws if the heights are only on the GPU.
    void requireHeights() const;

    void setSpecies(std::size_t index, Species species);
    void setHeights(GridIndex first, const Raster<float>& heights);
    void setHoles(GridIndex first, const Mask& holes);
    void setLayer(std::string_view name, GridIndex first, const Mask& texels);
    void setMesh(TriangleMesh mesh);
    void reload(const Region& region);
    /// Removes the clearing if there is no new one.
    void setClearing(ClearingId id, std::optional<Clearing> clearing);

private:
    void holdFineMasksWhole();
    void derive(std::size_t index);
    template <class Kind>
    Kind& groundAs(const char* call);

    FieldDesc desc_;
    std::unique_ptr<Surface> surface_;
    Region layerRegion_;
    ModelBook models_;
    Foliage foliage_;
    Marks marks_;
    std::vector<shader::SwardSpecies> species_;
    Yielding yielding_{species_};
    std::vector<SpeciesLayers> layers_;
    WholeMasks wholeMasks_;
    RuleTable rules_;
    Journal journal_;
    Revisions revisions_;

    // The tree is built when it is next read, so that moving many clearings builds it once.
    mutable std::mutex treeMutex_;
    mutable std::atomic<bool> treeIsCurrent_ = true;
    mutable ClearingTree tree_;
    ClearingNodes edges_;  ///< Of the clearing that is being changed.
};

}  // namespace sward
