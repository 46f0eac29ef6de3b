#include "core/placed_pager.hpp"

#include <algorithm>
#include <utility>

namespace sward {
namespace {

using namespace shader;

/// Viewers are known to within a square this big, so that small moves need no new plan.
constexpr double kAnchorSize = 8;
/// A cell stays until its viewer is this much farther away than when it was needed.
constexpr double kPagerHysteresis = 2 * kAnchorSize;

}  // namespace

void PlacedPager::invalidate() {
    request_ = {};
    for (Resident& resident : residents_) resident.revision = 0;
}

bool PlacedPager::plan(std::span<const RingViewer> viewers, float rangeScale) {
    filledPages_.clear();
    filling_.clear();
    plantsFilled_ = 0;
    Request request{.count = viewers.size(), .rangeScale = rangeScale, .revision = world_.foliage().revision()};
    for (std::size_t i = 0; i < viewers.size(); ++i)
        request.anchors[i] = floor(dvec2(viewers[i].position.x, viewers[i].position.z) / kAnchorSize);
    if (std::exchange(request_, request) == request) return false;

    nextResidents_.clear();
    for (uint kind = 0; kind < world_.desc().placedKinds.size(); ++kind) {
        for (std::size_t i = 0; i < viewers.size(); ++i) listCells(kind, request.anchors[i]);
    }
    if (viewers.size() > 1) {
        std::ranges::sort(nextResidents_, {}, &Resident::key);
        const auto sameCell = [](const Resident& a, const Resident& b) { return a.key == b.key; };
        nextResidents_.erase(std::ranges::unique(nextResidents_, sameCell).begin(), nextResidents_.end());
    }
    const auto hasArrived = [](const Resident& resident) { return resident.earlier == kArrived; };
    if (nextResidents_.size() == residents_.size() && std::ranges::none_of(nextResidents_, hasArrived)) return false;
    assignPages();
    return true;
}

void PlacedPager::listCells(std::uint32_t kind, ivec2 anchor) {
    const Foliage& foliage = world_.foliage();
    const double size = foliage.cellSize(kind);
    const double range = world_.desc().placedKinds[kind].range * request_.rangeScale;
    const dvec2 low = dvec2(anchor) * kAnchorSize;
    const ivec2 first = floor((low - range - kPagerHysteresis) / size);
    const ivec2 last = floor((low + kAnchorSize + range + kPagerHysteresis) / size);
    auto earlier = std::ranges::lower_bound(residents_, FoliageKey{kind, first.y, first.x}, {}, &Resident::key);
    for (FoliageKey key{kind, first.y}; key.row <= last.y; ++key.row) {
        for (key.column = first.x; key.column <= last.x; ++key.column) {
            const dvec2 corner = dvec2(key.column, key.row) * size;
            const double metres = length(max(max(corner - low - kAnchorSize, low - corner - size), 0.0));
            const FoliageCell* cell = metres < range + kPagerHysteresis ? foliage.cellAt(key) : nullptr;
            if (cell == nullptr) continue;
            while (earlier != residents_.end() && earlier->key < key) ++earlier;
            if (earlier != residents_.end() && earlier->key == key && earlier->revision == cell->revision) {
                nextResidents_.push_back({key, cell->revision, static_cast<std::size_t>(earlier - residents_.begin())});
            } else if (metres < range) {
                nextResidents_.push_back({key, cell->revision});
            }
        }
    }
}

void PlacedPager::assignPages() {
    const auto pagesOf = [&](const PlacedCell& cell) {
        return std::span(directory_).subspan(cell.firstPage, batchesFor(cell.count));
    };
    auto kept = nextResidents_.begin();
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        while (kept != nextResidents_.end() && (kept->earlier == kArrived || kept->earlier < i)) ++kept;
        // Reversed, they are taken again in rising order, and so upload together.
        if (kept == nextResidents_.end() || kept->earlier != i)
            freePages_.insert(freePages_.end(), pagesOf(cells_[i]).rbegin(), pagesOf(cells_[i]).rend());
    }

    nextCells_.clear();
    nextDirectory_.clear();
    plantsResident_ = 0;
    for (const Resident& resident : nextResidents_) {
        const std::size_t filled = filledPages_.size();
        PlacedCell cell = resident.earlier == kArrived ? fill(resident.key) : cells_[resident.earlier];
        const std::span<const uint> pages =
            resident.earlier == kArrived ? std::span(filledPages_).subspan(filled) : pagesOf(cell);
        cell.firstPage = static_cast<uint>(nextDirectory_.size());
        nextDirectory_.insert(nextDirectory_.end(), pages.begin(), pages.end());
        nextCells_.push_back(cell);
        plantsResident_ += cell.count;
    }
    residents_.swap(nextResidents_);
    cells_.swap(nextCells_);
    directory_.swap(nextDirectory_);
}

PlacedCell PlacedPager::fill(const FoliageKey& key) {
    byId_.clear();
    for (const uint index : world_.foliage().cellAt(key)->plants) byId_.push_back(&world_.desc().placed[index]);
    std::ranges::sort(byId_, {}, &Placed::id);

    const double size = world_.foliage().cellSize(key.kind);
    const dvec3 corner(key.column * size, std::floor(byId_.front()->position.y), key.row * size);
    const ModelBook& models = world_.models();
    const ModelSurvey& survey = models.surveyOfKind(key.kind);
    Bounds roots;
    float largest = 0;
    for (const Placed* plant : byId_) {
        const auto id = static_cast<std::uint64_t>(plant->id);
        const uint bits = swardHash(static_cast<uint>(id >> 32U), static_cast<uint>(id));
        filling_.push_back({toVec(plant->position) - corner, plant->scale, packRotation(rotationOf(*plant)),
                            packTint(vec4(toVec(plant->tint), 1)),
                            plant->variant % static_cast<uint>(survey.extents.size()) | (bits << 16U)});
        roots.add(filling_.back().position);
        largest = max(largest, plant->scale);
    }
    const auto count = static_cast<uint>(byId_.size());
    for (uint page = 0; page < batchesFor(count); ++page) {
        if (freePages_.empty()) freePages_.push_back(pageLimit_++);
        filledPages_.push_back(freePages_.back());
        freePages_.pop_back();
    }
    filling_.resize(filledPages_.size() * kBatchSize);
    plantsFilled_ += count;
    return {.low = roots.low,
            .model = models.recordOfKind(key.kind),
            .high = roots.high,
            .count = count,
            .coord = cellAt({corner.x, corner.z}),
            .base = static_cast<int>(corner.y * kSwardUnitsPerMetre),
            .largestScale = largest,
            .reach = largest * survey.radius};
}

}  // namespace sward
