// Decides which cells are resident round the viewers, and which of their blades are cached.
//
// The list of cells that can be drawn is a pure function of the viewers' positions. History decides only slots,
// pages and what lingers just out of range, none of which can be seen.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "core/cell_table.hpp"
#include "sward/detail.hpp"

namespace sward {

constexpr std::uint64_t kPageBytes = shader::kBatchSize * sizeof(shader::Blade);

/// How much room a ring has.
struct RingLayout {
    std::uint32_t slots = 0;
    std::uint32_t slotWords = 0;
    std::uint32_t pages = 0;

    /// The room that a field needs for some viewers, with a cache of at most `cacheBytes`.
    static RingLayout needed(const World& world, std::span<const shader::SwardSpecies> species, std::size_t viewers,
                             std::uint64_t cacheBytes);

    /// With room for an edited mesh to gain patches.
    [[nodiscard]] RingLayout roomier(std::uint64_t cacheBytes) const {
        return {slots + slots / 4 + 256, slotWords,
                static_cast<std::uint32_t>(std::min<std::uint64_t>(pages + pages / 4 + 4096, cacheBytes / kPageBytes))};
    }

    [[nodiscard]] RingLayout doubled(std::uint64_t cacheBytes) const {
        return {2 * slots, slotWords,
                static_cast<std::uint32_t>(std::min(2 * std::uint64_t{pages}, cacheBytes / kPageBytes))};
    }

    [[nodiscard]] bool holds(const RingLayout& other) const {
        return slots >= other.slots && slotWords >= other.slotWords && pages >= other.pages;
    }
};

struct RingViewer {
    glm::dvec3 position;
    float focalLength;
};

struct RingCounts {
    std::uint32_t cellsResident = 0;
    std::uint32_t cellsScattered = 0;
    std::uint32_t cellsDropped = 0;
    std::uint64_t pagesResident = 0;
    std::uint64_t pagesDropped = 0;
    std::uint64_t pagesUncached = 0;
};

/// It allocates only when it is made and when the species change.
class Ring {
public:
    /// `jobLimit` is the most pages that one plan fills.
    Ring(const World& world, std::span<const shader::SwardSpecies> species, const RingLayout& layout,
         std::uint32_t jobLimit, const UnreadHeights& unread = {});

    /// Takes in changes to the field's species, which must still fit the layout.
    void refreshSpecies(std::span<const shader::SwardSpecies> species);

    /// Makes the next plan build the cells that an edit touched again.
    void markStale(const Edit& edit);

    /// Returns whether the entries, admitted slots and jobs are new and must reach the GPU.
    bool plan(std::span<const RingViewer> viewers, const Detail& detail);

    [[nodiscard]] const CellTable& table() const { return table_; }
    [[nodiscard]] std::span<const shader::RingEntry> entries() const { return entries_; }
    [[nodiscard]] std::span<const std::uint32_t> directory() const { return directory_; }
    /// Whether the last plan changed that.
    [[nodiscard]] bool directoryIsNew() const { return newDirectory_; }
    /// Slots filled by the last plan, in rising order.
    [[nodiscard]] std::span<const std::uint32_t> admitted() const { return admitted_; }
    /// Pages to fill for the last plan, nearest first.
    [[nodiscard]] std::span<const shader::ScatterJob> jobs() const { return jobs_; }
    [[nodiscard]] const RingCounts& counts() const { return counts_; }

private:
    /// A viewer, known only to within a cube as wide as a cell, so that small moves need no new plan.
    struct Anchor {
        glm::ivec3 box{};
        float focalLength = 0;
        bool operator==(const Anchor&) const = default;
    };
    struct Request {
        std::array<Anchor, shader::kSwardViewerSlots> anchors{};
        std::size_t count = 0;
        float thinWidth = 0;
        float fade = 0;
        bool operator==(const Request&) const = default;
    };
    /// The viewers' cells.
    struct Centres {
        std::array<glm::ivec2, shader::kSwardViewerSlots> cells{};
        std::size_t count = 0;
        bool operator==(const Centres&) const = default;
    };
    /// What a species' resident cells depend on.
    struct Kind {
        shader::SwardSpecies params{};
        Habitat habitat;

        /// What its blades' sites depend on, and how many of them it wants.
        [[nodiscard]] auto sites() const { return std::tie(habitat, params.clumpWave, params.tuftShare); }
        [[nodiscard]] auto demand() const {
            return std::tie(params.ranks, params.crowding, params.width, params.headSize);
        }
    };
    struct Offset {
        glm::ivec2 cells;
        float metres;  ///< The least distance on the map between points of the two cells.
    };
    struct Resident {
        std::uint32_t slot = 0;
        std::uint32_t firstPage = 0;
        std::uint32_t pages = 0;
        std::uint32_t target = 0;
        bool inRange = false;
    };
    struct SlotState {
        std::uint32_t resident = 0;  ///< Its index in `residents_`.
        std::uint32_t listing = 0;   ///< The last that it was in.
    };
    /// The part of a cell that its pages depend on. Whole cells would take several times as long to read.
    struct Extent {
        glm::ivec2 coord{};
        int base = 0;
        std::uint32_t relief = 0;
        std::uint32_t area = 0;
        std::uint32_t maxWeight = 0;
        std::uint32_t species = 0;
    };

    void replaceCells(const Centres& centres);
    void listCells(const Centres& centres);
    void visit(const CellKey& key, float metres, std::uint32_t staleKinds);
    [[nodiscard]] std::uint32_t& staleKindsAt(glm::ivec2 coord);
    void dropUnseen();
    void setTargets();
    void assignPages();
    void freePages(Resident& resident, std::uint32_t kept);
    /// If the viewers were `slack` metres nearer.
    [[nodiscard]] std::uint32_t pagesFor(const Extent& extent, float slack) const;

    const World& world_;
    UnreadHeights unread_;
    RingLayout layout_;
    std::uint32_t jobLimit_;
    CellTable table_;
    std::vector<Kind> kinds_;
    std::vector<float> ranges_;
    std::uint32_t staleKinds_ = 0;  ///< A bit for each species whose resident cells are out of date.
    /// The same for each cell of the map, which wraps round on this grid. Several viewers may share an entry.
    std::vector<std::uint32_t> staleGrid_;
    std::uint32_t staleGridSide_ = 0;
    bool edited_ = false;
    std::vector<Offset> offsets_;  ///< Near to far.

    Request request_;
    std::optional<Centres> listed_;
    std::optional<Request> paged_;  ///< What the pages are complete for.
    std::uint32_t listings_ = 0;
    std::vector<SlotState> slots_;
    std::vector<Extent> extents_;
    std::vector<Resident> residents_;  ///< Near to far.
    std::vector<Resident> nextResidents_;
    std::vector<std::pair<std::size_t, CellKey>> arrivals_;  ///< With their indices in `nextResidents_`.
    std::vector<std::uint32_t> freePages_;
    std::vector<std::uint32_t> directory_;
    std::vector<std::uint32_t> nextDirectory_;
    bool newDirectory_ = false;

    std::vector<shader::RingEntry> entries_;
    std::vector<std::uint32_t> admitted_;
    std::vector<shader::ScatterJob> jobs_;
    RingCounts counts_;
};

}  // namespace sward
