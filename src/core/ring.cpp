#include "core/ring.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>

namespace sward {
namespace {

using namespace shader;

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
    return {anchorBox.x, anchorBox.z};
}

}  // namespace

RingLayout RingLayout::needed(const World& world, std::span<const SwardSpecies> species, std::size_t viewers,
                              std::uint64_t cacheBytes) {
    const double allPatches = world.surface().mostPatchesWithin(kWorldLimit);
    double slots = 0;
    double pages = 0;
    for (const SwardSpecies& params : species) {
        // Every cell that lingers lies wholly inside this circle.
        const double radius = (params.range + kHysteresis) / kSwardCellSize + 1.5 * std::numbers::sqrt2;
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
      extents_(layout.slots),
      freePages_(layout.pages) {
    std::ranges::iota(freePages_ | std::views::reverse, 0U);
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
    ranges_.resize(species.size());
    float reach = 0;
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        const Kind kind{species[i], world_.desc().species[i].habitat};
        if (kind.sites() != kinds_[i].sites()) staleKinds_ |= 1U << i;
        if (staleKinds_ != 0 || kind.params.range != ranges_[i]) listed_.reset();
        if (layout_.pages > 0 && kind.demand() != kinds_[i].demand()) paged_.reset();
        ranges_[i] = kind.params.range;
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
        request_.anchors[i] = {floor(viewers[i].position / double{kSwardCellSize}),
                               caching ? viewers[i].focalLength : 0};
    }
    admitted_.clear();
    jobs_.clear();
    counts_.cellsScattered = counts_.cellsDropped = 0;
    counts_.pagesDropped = 0;
    newDirectory_ = false;
    Centres centres{.count = request_.count};
    for (std::size_t i = 0; i < request_.count; ++i) centres.cells[i] = cellOf(request_.anchors[i].box);
    const bool lists = listed_ != centres || edited_;
    if (!lists && paged_ == request_) return false;

    // No blade needs its page, so those wait for the next frame if the viewers' move has given this one cells to list.
    const bool waits = listed_ && listed_ != centres && paged_;
    if (lists) replaceCells(centres);
    paged_.reset();
    if (!waits) {
        paged_ = request_;
        setTargets();
        assignPages();
    }
    entries_.clear();
    for (const Resident& resident : residents_) {
        if (resident.inRange) entries_.push_back({resident.slot, resident.firstPage, resident.pages});
    }
    counts_.cellsResident = static_cast<uint>(residents_.size());
    counts_.pagesResident = layout_.pages - freePages_.size();
    return true;
}

void Ring::replaceCells(const Centres& centres) {
    listed_ = centres;
    listCells(centres);
    dropUnseen();
    for (const auto& [index, key] : arrivals_) {
        const uint slot = admitted_.emplace_back(table_.admit(world_, key, unread_));
        const Cell& cell = table_.cells()[slot];
        nextResidents_[index].slot = slot;
        slots_[slot] = {.resident = static_cast<uint>(index), .listing = listings_};
        extents_[slot] = {cell.coord, cell.base, cell.relief, cell.area, cell.maxWeight, cell.species};
        nextResidents_[index].inRange = cell.maxWeight > 0;
    }
    residents_.swap(nextResidents_);
    staleKinds_ = 0;
    if (std::exchange(edited_, false)) std::ranges::fill(staleGrid_, 0U);
}

void Ring::listCells(const Centres& centres) {
    ++listings_;
    nextResidents_.clear();
    arrivals_.clear();
    const Surface& surface = world_.surface();
    const CellRange terrain = surface.cells();
    for (const Offset& offset : offsets_) {
        for (std::size_t viewer = 0; viewer < centres.count; ++viewer) {
            const ivec2 coord = centres.cells[viewer] + offset.cells;
            if (!terrain.contains(coord)) continue;
            // A cell that several viewers reach belongs to the nearest, and then to the first.
            bool taken = false;
            for (std::size_t other = 0; other < centres.count; ++other) {
                taken |= other != viewer &&
                         std::pair(gapBetween(coord - centres.cells[other]), other) < std::pair(offset.metres, viewer);
            }
            if (taken) continue;
            const uint staleKinds = edited_ ? staleKinds_ | staleKindsAt(coord) : staleKinds_;
            for (const uint patch : surface.patchesAt(coord)) {
                for (uint species = 0; species < ranges_.size(); ++species)
                    visit({coord, patch, species}, offset.metres, staleKinds);
            }
        }
    }
}

void Ring::visit(const CellKey& key, float metres, std::uint32_t staleKinds) {
    const float range = ranges_[key.species];
    if (metres >= range + kHysteresis) return;
    const bool stale = ((staleKinds >> key.species) & 1U) != 0;
    if (const uint slot = stale ? CellTable::kNoSlot : table_.find(key); slot != CellTable::kNoSlot) {
        SlotState& state = slots_[slot];
        state.listing = listings_;
        const uint before = std::exchange(state.resident, static_cast<uint>(nextResidents_.size()));
        nextResidents_.emplace_back(residents_[before]).inRange = metres < range && extents_[slot].maxWeight > 0;
    } else if (metres < range) {
        arrivals_.emplace_back(nextResidents_.size(), key);
        nextResidents_.emplace_back();
    }
}

void Ring::dropUnseen() {
    for (Resident& resident : residents_) {
        if (slots_[resident.slot].listing == listings_) continue;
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

std::uint32_t Ring::pagesFor(const Extent& extent, float slack) const {
    SwardSight sight = kSwardUnseen;
    for (const Anchor& anchor : std::span(request_.anchors).first(request_.count)) {
        const auto gapTo = [](double low, double size, int box) {
            const auto offset = static_cast<float>(low - box * double{kSwardCellSize});
            return std::max({offset - kSwardCellSize, -offset - static_cast<float>(size), 0.0f});
        };
        const double unit = 1.0 / kSwardUnitsPerMetre;
        const vec3 gap(gapTo(extent.coord.x * double{kSwardCellSize}, kSwardCellSize, anchor.box.x),
                       gapTo(extent.base * unit, extent.relief * unit, anchor.box.y),
                       gapTo(extent.coord.y * double{kSwardCellSize}, kSwardCellSize, anchor.box.z));
        sight = swardWithViewer(sight, anchor.focalLength, length(gap) - slack);
    }
    const SwardSpecies& species = kinds_[extent.species].params;
    const float kept = swardThinning(species, sight, {.thinWidth = request_.thinWidth, .fade = request_.fade}, 1).kept;
    return batchesFor(
        ranksBelow(rankLimit({.area = extent.area}, species.ranks, extent.maxWeight), lastThreshold(kept)));
}

/// Room goes to the nearest cells first, and what is left over lets cells keep pages that they needed a moment ago.
SWARD_HOT void Ring::setTargets() {
    uint room = layout_.pages;
    counts_.pagesUncached = 0;
    for (Resident& resident : residents_) {
        const uint wanted = layout_.pages > 0 && resident.inRange ? pagesFor(extents_[resident.slot], 0) : 0;
        resident.target = std::min(wanted, room);
        room -= resident.target;
        counts_.pagesUncached += wanted - resident.target;
    }
    for (Resident& resident : residents_) {
        if (resident.pages <= resident.target) continue;
        const uint most = std::min(resident.pages, resident.target + room);
        const uint kept =
            room == 0 ? most : std::clamp(pagesFor(extents_[resident.slot], kHysteresis), resident.target, most);
        room -= kept - resident.target;
        freePages(resident, kept);
    }
}

void Ring::assignPages() {
    nextDirectory_.clear();
    for (Resident& resident : residents_) {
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
            paged_.reset();
        }
    }
    directory_.swap(nextDirectory_);
    newDirectory_ = true;
}

}  // namespace sward
