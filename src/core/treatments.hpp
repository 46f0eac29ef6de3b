// Cuts, scorches, flattens and regrows a sheet of lasting marks.
#pragma once

#include "core/check.hpp"
#include "core/sheet.hpp"
#include "sward/interaction.hpp"

namespace sward {

class World;

SheetLayout lastingLayout(std::uint64_t bytes);

/// Throws if a value is out of range. `check` names its owner.
void checkTreatment(const Check& check, const Treatment& treatment);

/// See `Field::treat`.
void applyTreatment(Sheet& sheet, const World& world, const Area& area, const Treatment& treatment);

}  // namespace sward
