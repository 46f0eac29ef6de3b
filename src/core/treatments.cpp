#include "core/treatments.hpp"

#include <algorithm>
#include <utility>

#include "core/world.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kSamples = kSwardLastingSide * kSwardLastingSide;
/// Most of a large treatment is even squares, which take only a slot.
constexpr double kLastingTableShare = 0.14;
constexpr uint kScorchBits = 0xfeU;
constexpr uint kCutBits = 0xff00U;
constexpr uint kLeanBits = 0xffff0000U;
const vec2 kAllHeights(kAnyHeight.min, kAnyHeight.max);

uint scorchBits(float amount) {
    return static_cast<uint>(std::lround(clamp(amount, 0.0f, 1.0f) * 127)) << 1U;
}

uint cutBits(float height) {
    return static_cast<uint>(std::lround(255 * (1 - std::sqrt(min(height / kSwardHighestCut, 1.0f))))) << 8U;
}

/// One sample after a share of each treatment. All but regrowing leave it the same when they are repeated.
struct Treated {
    uint word;
    float share;
    float tallest;

    uint operator()(const Cut& cut) const {
        const float height = mix(max(tallest, cut.height), cut.height, share);
        return (word & ~kCutBits) | max(word & kCutBits, cutBits(height));
    }
    uint operator()(const Scorch& scorch) const {
        return (word & ~kScorchBits) | max(word & kScorchBits, scorchBits(scorch.amount * share));
    }
    uint operator()(const Flatten& flatten) const {
        const vec2 lean = vec2(normalize(toVec(flatten.direction))) * (flatten.amount * share);
        const bool lighter = share < 0.5f && length(lean) <= length(swardUnpackLean(word));
        return lighter ? word : (word & ~kLeanBits) | swardPackLean(lean);
    }
    uint operator()(const Regrow& regrow) const {
        if (regrow.amount == 0) return word;
        // Each goes at least one of its steps, or many small amounts would come to nothing.
        const float amount = max(regrow.amount * share, 1.0f / 127);
        const float height = swardCutOf(word) + amount * tallest;
        const vec2 lean = swardUnpackLean(word);
        return scorchBits(swardScorchOf(word) - amount) |
               (height >= tallest ? 0 : min(cutBits(height), (word & kCutBits) - 0x100U)) |
               swardPackLean(lean * max(1 - amount / (length(lean) + 1e-6f), 0.0f));
    }
};

/// A square as plain samples. The last word only fills a pair.
struct Samples {
    std::array<uint, kSamples + 1> words{};
    vec2 heights = kAllHeights;

    /// 0 for no marks, or else nothing unless they are even.
    [[nodiscard]] std::optional<uint> evenContent() const {
        if (std::count(words.begin(), words.end() - 1, words[0]) != kSamples) return std::nullopt;
        if (words[0] == 0) return 0;
        return heights == kAllHeights ? std::optional(words[0] | kSwardEvenSquare) : std::nullopt;
    }
};

class Treater {
public:
    Treater(Sheet& sheet, const World& world, const Area& area, const Treatment& treatment)
        : sheet_(sheet),
          treatment_(treatment),
          heights_(area.heights.min, area.heights.max),
          tallest_(world.yielding().tallest) {
        Area everywhere = area;
        everywhere.heights = kAnyHeight;
        tree_.build({{ClearingId{}, std::move(everywhere)}});
        cells_ = cellsOf(tree_.nodes().front()).within(world.surface().cells());
    }

    /// Calls `visit(key)` for each square that may change.
    template <class Visit>
    void forSquares(Visit visit) const {
        if (std::holds_alternative<Regrow>(treatment_) && cells_.count() > sheet_.layout().slots) {
            for (const SquareKey& key : sheet_.keys()) {
                if (cells_.contains(key.coord)) visit(key);
            }
            return;
        }
        for (int z = cells_.first.y; z < cells_.end.y; ++z) {
            for (int x = cells_.first.x; x < cells_.end.x; ++x) visit(SquareKey{{x, z}, kSwardLastingTag});
        }
    }

    void requireRoom() {
        if (cells_.count() <= min(sheet_.freeSquares(), sheet_.freePages())) return;
        uint squares = 0;
        uint pages = 0;
        forSquares([&](const SquareKey& key) {
            const uint old = sheet_.contentOf(key);
            const std::optional<uint> content = treat(key, old);
            squares += old == 0 && content != 0U ? 1 : 0;
            pages += !content && !isPage(old) ? 1 : 0;
            if (squares > sheet_.freeSquares() || pages > sheet_.freePages()) {
                Check().refuse("the treatment",
                               "needs more room than MarkBudget::lastingBytes (marks.lasting_megabytes) has left: "
                               "raise that, or regrow some ground");
            }
        });
    }

    void apply(const SquareKey& key) {
        const uint old = sheet_.contentOf(key);
        if (const std::optional<uint> content = treat(key, old)) {
            if (*content != old) sheet_.setContent(key, *content);
            return;
        }
        const uint first = isPage(old) ? old / 2 : sheet_.addPage(key);
        sheet_.write(first, floatBitsToUint(samples_.heights));
        for (uint i = 0; i < kSamples; i += 2)
            sheet_.write(first + 1 + i / 2, {samples_.words[i], samples_.words[i + 1]});
    }

private:
    /// `at` is in units from a cell's corner, and may be on its far edges.
    [[nodiscard]] float shareAt(ivec2 cell, uvec2 at) const {
        const uint left = swardUncleared({.clearings = tree_.nodes().data()}, cell + ivec2(at / kSwardCellUnits),
                                         at % kSwardCellUnits, 0);
        return 1 - static_cast<float>(left) / kSwardAll;
    }

    /// Whether the share is the same all over a cell.
    [[nodiscard]] bool isEven(ivec2 cell) const {
        constexpr auto kHalfDiagonal = static_cast<uint>(0.72 * kSwardCellUnits);
        const uvec2 middle = uvec2(cell) * kSwardCellUnits + kSwardCellUnits / 2;
        const std::span<const SwardClearingNode> nodes = tree_.nodes();
        bool even = true;
        for (uint i = 0; i < nodes.size();) {
            SwardClearingNode edge = nodes[i];
            const bool near = swardNodeHolds(edge, cell);
            i = near ? i + 1 : edge.next;
            if (!near || edge.kind < kSwardStroke) continue;
            const ivec2 offset = swardEdgeOffset(edge, ivec2(middle - edge.start));
            const uint radius = std::exchange(edge.radius, edge.radius + kHalfDiagonal);
            if (swardBesideEdge(edge, offset) == kSwardAll) continue;
            edge.radius = radius - kHalfDiagonal;
            if (radius > kHalfDiagonal && swardBesideEdge(edge, offset) == 0) return true;
            even = false;
        }
        return even;
    }

    [[nodiscard]] uint treated(uint word, float share) const {
        return share == 0 ? word : std::visit(Treated{word, share, tallest_}, treatment_);
    }

    void read(uint content) {
        samples_.words.fill(content & ~kSwardEvenSquare);
        samples_.heights = content == 0 ? heights_ : kAllHeights;
        if (!isPage(content)) return;
        const std::span<const uvec2> page = sheet_.pairs().subspan(content / 2);
        samples_.heights = uintBitsToFloat(page[0]);
        for (uint i = 0; i < samples_.words.size(); ++i) samples_.words[i] = page[1 + i / 2][static_cast<int>(i % 2)];
    }

    /// Returns the square's new content, or nothing if it needs a page of `samples_`.
    std::optional<uint> treat(const SquareKey& key, uint old) {
        const bool even = isEven(key.coord);
        const float middle = shareAt(key.coord, uvec2(kSwardCellUnits / 2));
        if (even && middle == 0) return old;
        if (even && !isPage(old) && (old != 0 || heights_ == kAllHeights)) {
            const uint word = treated(old & ~kSwardEvenSquare, middle);
            return word == 0 ? 0 : word | kSwardEvenSquare;
        }
        read(old);
        if (!std::holds_alternative<Regrow>(treatment_)) {
            samples_.heights = {min(samples_.heights.x, heights_.x), max(samples_.heights.y, heights_.y)};
        } else if (heights_.x > samples_.heights.y || heights_.y < samples_.heights.x) {
            return old;
        }
        for (uint i = 0; i < kSamples; ++i) {
            const uvec2 at = uvec2(i % kSwardLastingSide, i / kSwardLastingSide) * (kSwardCellUnits / 32);
            samples_.words[i] = treated(samples_.words[i], even ? middle : shareAt(key.coord, at));
        }
        samples_.words.back() = 0;
        return samples_.evenContent();
    }

    Sheet& sheet_;
    const Treatment& treatment_;
    vec2 heights_;
    float tallest_;
    ClearingTree tree_;
    CellRange cells_;
    Samples samples_;
};

}  // namespace

SheetLayout lastingLayout(std::uint64_t bytes) {
    return SheetLayout::within(bytes, 1 + (kSamples + 1) / 2, kLastingTableShare);
}

void checkTreatment(const Check& check, const Treatment& treatment) {
    if (const auto* cut = std::get_if<Cut>(&treatment)) check.within("cut", cut->height, 0, kSwardHighestCut);
    if (const auto* scorch = std::get_if<Scorch>(&treatment)) check.within("scorch", scorch->amount, 0, 1);
    if (const auto* regrow = std::get_if<Regrow>(&treatment)) check.within("regrow", regrow->amount, 0, 1);
    if (const auto* flatten = std::get_if<Flatten>(&treatment)) {
        check.within("flatten", flatten->amount, 0, 1);
        check.direction("direction", {flatten->direction.x, 0, flatten->direction.z});
    }
}

void applyTreatment(Sheet& sheet, const World& world, const Area& area, const Treatment& treatment) {
    checkClearing(Check("the area's "), area);
    checkTreatment(Check("the treatment's "), treatment);
    Treater treater(sheet, world, area, treatment);
    treater.requireRoom();
    treater.forSquares([&](const SquareKey& key) { treater.apply(key); });
}

}  // namespace sward
