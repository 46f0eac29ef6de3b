#include "core/ring.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

namespace sward {
namespace {

using namespace shader;

/// Viewers are known to within a box this big: half a cell.
constexpr double kAnchorSize = 2;

/// A cell, or a page of it, stays until the viewer is this much farther away than when it was needed.
constexpr float kHysteresis = 4;

/// The least distance between points of two cells.
float gapBetween(ivec2 offset) {
    return length(vec2(max(abs(offset) - 1, 0))) * kSwardCellSize;
}

int cellsAcross(float metres) {
    return static_cast<int>(metres / kSwardCellSize) + 1;
}

ivec2 cellOf(ivec3 anchorBox) {
    return cellAt({anchorBox.x * kAnchorSize, anchorBox.z * kAnchorSize});
}

}  // namespace

RingLayout RingLayout::needed(const World& world, std::span<const SwardSpecies> species, std::size_t viewers,
                              std::uint64_t cacheBytes) {
    const double allPatches = world.surface().mostPatchesWithin(kWorldLimit);
    double slots = 0;
    double pages = 0;
    for (const SwardSpecies& params : species) {
        // Every cell that lingers lies wholly inside this circle.
        const double radius = (params.range + kHysteresis) / kSwardCellSize + 1.5 * std::sqrt(2.0);
        const double cells =
            std::min(world.surface().mostPatchesWithin(radius) * static_cast<double>(viewers), allPatches);
        slots += cells;
        pages += cells * batchesFor(ranksBelow(params.ranks, 1));
    }
    // Slopes hold more than level ground does, but distance thins it all.
    const std::uint64_t room = cacheBytes / kPageBytes;
    return {static_cast<uint>(slots), groundWordCount(world),
            static_cast<uint>(std::min(1.25 * pages, static_cast<double>(room)))};
}

Ring::Ring(const World& world, std::span<const SwardSpecies> species, const RingLayout& layout, std::uint32_t jobLimit,
           const UnreadHeights& unread)
    : world_(world),
      unread_(unread),
      layout_(layout),
      jobLimit_(jobLimit),
      table_(layout.slots, layout.slotWords),
      slots_(layout.slots),
      freePages_(layout.pages) {
    std::iota(freePages_.rbegin(), freePages_.rend(), 0U);
    residents_.reserve(layout.slots);
    nextResidents_.reserve(layout.slots);
    arrivals_.reserve(layout.slots);
    entries_.reserve(layout.slots);
    admitted_.reserve(layout.slots);
    directory_.reserve(layout.pages);
    nextDirectory_.reserve(layout.pages);
    jobs_.reserve(jobLimit);
    refreshSpecies(species);
}

void Ring::refreshSpecies(std::span<const SwardSpecies> species) {
    kinds_.resize(species.size());
    float reach = 0;
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        const Kind kind{species[i], world_.desc().species[i].habitat};
        if (kind.sites() != kinds_[i].sites()) staleKinds_ |= 1U << i;
        const bool pagesChange = layout_.pages > 0 && kind.demand() != kinds_[i].demand();
        if (staleKinds_ != 0 || pagesChange || kind.params.range != kinds_[i].params.range) planned_.reset();
        kinds_[i] = kind;
        reach = std::max(reach, kind.params.range + kHysteresis);
    }
    if (!offsets_.empty() && offsets_.back().metres >= reach) return;

    offsets_.clear();
    const int across = cellsAcross(reach + kSwardCellSize);
    staleGridSide_ = std::bit_ceil(static_cast<uint>(2 * across + 1));
    staleGrid_.assign(std::size_t{staleGridSide_} * staleGridSide_, 0);
    if (edited_) staleKinds_ = kEverySpecies;
    for (int z = -across; z <= across; ++z) {
        for (int x = -across; x <= across; ++x) {
            if (gapBetween({x, z}) <= reach + kSwardCellSize) offsets_.push_back({{x, z}, gapBetween({x, z})});
        }
    }
    std::ranges::sort(offsets_, {}, [](const Offset& offset) {
        return std::tuple(offset.metres, abs(offset.cells.x) + abs(offset.cells.y), offset.cells.y, offset.cells.x);
    });
}

std::uint32_t& Ring::staleKindsAt(ivec2 coord) {
    const uvec2 wrapped = uvec2(coord) & (staleGridSide_ - 1);
    return staleGrid_[wrapped.y * staleGridSide_ + wrapped.x];
}

void Ring::markStale(const Edit& edit) {
    const int across = cellsAcross(offsets_.back().metres);
    for (const Anchor& anchor : std::span(request_.anchors).first(request_.count)) {
        const CellRange cells = edit.cells.within({cellOf(anchor.box) - across, cellOf(anchor.box) + across + 1});
        for (int z = cells.first.y; z < cells.end.y; ++z) {
            for (int x = cells.first.x; x < cells.end.x; ++x) staleKindsAt({x, z}) |= edit.species;
        }
        edited_ = edited_ || (cells.count() > 0 && edit.species != 0);
    }
}

bool Ring::plan(std::span<const RingViewer> viewers, const Detail& detail) {
    const bool caching = layout_.pages > 0;
    request_ = {
        .count = viewers.size(), .thinWidth = caching ? detail.thinWidth : 0, .fade = caching ? detail.fade : 0};
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        request_.anchors[i] = {floor(viewers[i].position / kAnchorSize), caching ? viewers[i].focalLength : 0};
    }
    admitted_.clear();
    jobs_.clear();
    counts_.cellsScattered = counts_.cellsDropped = 0;
    counts_.pagesDropped = 0;
    if (planned_ == request_ && !edited_) return false;

    planned_ = request_;
    ++planNumber_;
    listCells();
    dropUnseen();
    for (const auto& [index, key] : arrivals_) {
        nextResidents_[index].slot = admitted_.emplace_back(table_.admit(world_, key, unread_));
    }
    residents_.swap(nextResidents_);
    staleKinds_ = 0;
    if (std::exchange(edited_, false)) std::ranges::fill(staleGrid_, 0U);
    setTargets();
    assignPages();
    return true;
}

void Ring::listCells() {
    nextResidents_.clear();
    arrivals_.clear();
    const CellRange terrain = world_.surface().cells();
    std::array<ivec2, kSwardViewerSlots> centres{};
    for (std::size_t i = 0; i < request_.count; ++i) centres[i] = cellOf(request_.anchors[i].box);

    for (const Offset& offset : offsets_) {
        for (std::size_t viewer = 0; viewer < request_.count; ++viewer) {
            const ivec2 coord = centres[viewer] + offset.cells;
            if (!terrain.contains(coord)) continue;
            // A cell that several viewers reach belongs to the nearest, and then to the first.
            bool taken = false;
            for (std::size_t other = 0; other < request_.count; ++other) {
                taken |= other != viewer &&
                         std::pair(gapBetween(coord - centres[other]), other) < std::pair(offset.metres, viewer);
            }
            if (taken) continue;
            const uint staleKinds = staleKinds_ | staleKindsAt(coord);
            for (const uint patch : world_.surface().patchesAt(coord)) {
                for (uint species = 0; species < kinds_.size(); ++species)
                    visit({coord, patch, species}, offset.metres, staleKinds);
            }
        }
    }
}

void Ring::visit(const CellKey& key, float metres, std::uint32_t staleKinds) {
    const float range = kinds_[key.species].params.range;
    if (metres >= range + kHysteresis) return;
    const bool stale = ((staleKinds >> key.species) & 1U) != 0;
    if (const std::optional<uint> slot = stale ? std::nullopt : table_.find(key)) {
        slots_[*slot].seenInPlan = planNumber_;
        nextResidents_.push_back(residents_[slots_[*slot].resident]);
    } else if (metres < range) {
        arrivals_.emplace_back(nextResidents_.size(), key);
        nextResidents_.emplace_back();
    }
}

void Ring::dropUnseen() {
    for (Resident& resident : residents_) {
        if (slots_[resident.slot].seenInPlan == planNumber_) continue;
        freePages(resident, 0);
        table_.release(resident.slot);
        ++counts_.cellsDropped;
    }
}

void Ring::freePages(Resident& resident, std::uint32_t kept) {
    for (; resident.pages > kept; ++counts_.pagesDropped) {
        freePages_.push_back(directory_[resident.firstPage + --resident.pages]);
    }
}

SwardSight Ring::sightOf(const Cell& cell, float slack) const {
    const dvec3 low(cell.coord.x * double{kSwardCellSize}, cell.base / double{kSwardUnitsPerMetre},
                    cell.coord.y * double{kSwardCellSize});
    const dvec3 high = low + dvec3(kSwardCellSize, cell.relief / double{kSwardUnitsPerMetre}, kSwardCellSize);
    SwardSight sight = kSwardUnseen;
    for (const Anchor& anchor : std::span(request_.anchors).first(request_.count)) {
        const dvec3 corner = dvec3(anchor.box) * kAnchorSize;
        const vec3 gap = max(max(low - corner - kAnchorSize, corner - high), 0.0);
        sight = swardWithViewer(sight, anchor.focalLength, length(gap) - slack);
    }
    return sight;
}

std::uint32_t Ring::pagesFor(const Cell& cell, SwardSight sight) const {
    const SwardSpecies& species = kinds_[cell.species].params;
    return batchesFor(ranksBelow(
        rankLimit(cell, species.ranks, cell.maxWeight),
        lastThreshold(
            swardThinning(species, sight, {.thinWidth = request_.thinWidth, .fade = request_.fade}, 1).kept)));
}

/// Room goes to the nearest cells first, and what is left over lets cells keep pages that they needed a moment ago.
void Ring::setTargets() {
    uint room = layout_.pages;
    counts_.pagesUncached = 0;
    for (Resident& resident : residents_) {
        const Cell& cell = table_.cells()[resident.slot];
        const SwardSight sight = sightOf(cell, 0);
        resident.inRange = cell.maxWeight > 0 && sight.metres < kinds_[cell.species].params.range;
        const uint wanted = layout_.pages > 0 ? pagesFor(cell, sight) : 0;
        resident.target = std::min(wanted, room);
        room -= resident.target;
        counts_.pagesUncached += wanted - resident.target;
    }
    for (Resident& resident : residents_) {
        if (resident.pages <= resident.target) continue;
        const Cell& cell = table_.cells()[resident.slot];
        const uint kept = std::clamp(pagesFor(cell, sightOf(cell, kHysteresis)), resident.target,
                                     std::min(resident.pages, resident.target + room));
        room -= kept - resident.target;
        freePages(resident, kept);
    }
}

void Ring::assignPages() {
    nextDirectory_.clear();
    entries_.clear();
    for (uint index = 0; index < residents_.size(); ++index) {
        Resident& resident = residents_[index];
        slots_[resident.slot].resident = index;
        const auto held =
            directory_.begin() + std::exchange(resident.firstPage, static_cast<uint>(nextDirectory_.size()));
        nextDirectory_.insert(nextDirectory_.end(), held, held + resident.pages);
        if (resident.pages < resident.target && jobs_.size() < jobLimit_) ++counts_.cellsScattered;
        for (; resident.pages < resident.target && jobs_.size() < jobLimit_; ++resident.pages) {
            jobs_.push_back({resident.slot, resident.pages * kBatchSize, freePages_.back()});
            nextDirectory_.push_back(freePages_.back());
            freePages_.pop_back();
        }
        if (resident.pages < resident.target) {
            counts_.pagesUncached += resident.target - resident.pages;
            planned_.reset();
        }
        if (resident.inRange) entries_.push_back({resident.slot, resident.firstPage, resident.pages});
    }
    directory_.swap(nextDirectory_);
    counts_.cellsResident = static_cast<uint>(residents_.size());
    counts_.pagesResident = directory_.size();
}

}  // namespace sward
