// Decides which cells of placed plants are resident round the viewers, and gives them pages.
//
// Cells are listed by key and their plants by id, so history decides only pages and what lingers out of range.
#pragma once

#include "core/ring.hpp"

namespace sward {

class PlacedPager {
public:
    explicit PlacedPager(const World& world) : world_(world) {}

    /// Returns whether the resident cells have changed. It allocates only when more are resident than ever before.
    bool plan(std::span<const RingViewer> viewers, float rangeScale);
    /// Makes the next plan list every resident page as filled.
    void invalidate();

    /// Their `firstPage` counts from the start of the directory.
    [[nodiscard]] std::span<const shader::PlacedCell> cells() const { return cells_; }
    [[nodiscard]] std::span<const std::uint32_t> directory() const { return directory_; }
    /// The pages that the last plan filled, and their plants, `kBatchSize` to each.
    [[nodiscard]] std::span<const std::uint32_t> filledPages() const { return filledPages_; }
    [[nodiscard]] std::span<const shader::PlacedInstance> filling() const { return filling_; }
    /// No page has a number this high.
    [[nodiscard]] std::uint32_t pageLimit() const { return pageLimit_; }
    [[nodiscard]] std::uint64_t plantsResident() const { return plantsResident_; }
    [[nodiscard]] std::uint64_t plantsFilled() const { return plantsFilled_; }

private:
    struct Resident {
        FoliageKey key;
        std::uint64_t revision = 0;
        std::size_t earlier = kArrived;  ///< Its place in the last plan.
    };
    struct Request {
        std::array<glm::ivec2, shader::kSwardViewerSlots> anchors{};
        std::size_t count = 0;
        float rangeScale = 0;
        std::uint64_t revision = 0;
        bool operator==(const Request&) const = default;
    };
    static constexpr std::size_t kArrived = ~std::size_t{0};

    void listCells(std::uint32_t kind, glm::ivec2 anchor);
    void assignPages();
    shader::PlacedCell fill(const FoliageKey& key);

    const World& world_;
    Request request_;
    std::vector<Resident> residents_;
    std::vector<Resident> nextResidents_;
    std::vector<shader::PlacedCell> cells_;
    std::vector<shader::PlacedCell> nextCells_;
    std::vector<std::uint32_t> directory_;
    std::vector<std::uint32_t> nextDirectory_;
    std::vector<std::uint32_t> freePages_;
    std::vector<std::uint32_t> filledPages_;
    std::vector<shader::PlacedInstance> filling_;
    std::vector<const Placed*> byId_;
    std::uint32_t pageLimit_ = 0;
    std::uint64_t plantsResident_ = 0;
    std::uint64_t plantsFilled_ = 0;
};

}  // namespace sward
