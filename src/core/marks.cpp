#include "core/marks.hpp"

#include "core/treatments.hpp"
#include "core/world.hpp"

namespace sward {
namespace {

using namespace shader;

std::uint64_t checkedBytes(const char* key, std::uint64_t bytes) {
    Check("marks.").within(key, static_cast<double>(bytes), 64e3, 128e6);
    return bytes;
}

}  // namespace

Marks::Marks(const MarkBudget& budget)
    : trails(checkedBytes("trailBytes", budget.trailBytes)),
      lasting(lastingLayout(checkedBytes("lastingBytes", budget.lastingBytes))),
      budget_(budget) {}

MarkUsage Marks::usage() const {
    const auto used = [](const Sheet& sheet, std::uint64_t bytes) {
        return static_cast<std::uint64_t>(sheet.fullness() * static_cast<double>(bytes));
    };
    return {used(trails.sheet(), budget_.trailBytes), used(lasting, budget_.lastingBytes), trails.dropped()};
}

SwardWear wearAt(const World& world, std::size_t species, const dvec3& root, float height) {
    const Marks& marks = world.marks();
    const SwardMarks params = marks.params(world.yielding(), marks.trails.time());
    const SwardMarkPairs pairs{marks.trails.sheet().pairs().data(), marks.lasting.pairs().data()};
    return swardWearOf(pairs, params, {floor(root), root - floor(root)}, swardUpAt(upOf(world.desc().ground, root), {}),
                       height, world.species()[species].recovery);
}

}  // namespace sward
