// The host's coordinates, where they are not the field's.
#pragma once

#include "sward/types.hpp"

namespace sward {

/// A field is in metres with Y up. This says how the host's world differs. Handedness needs no setting: the host's
/// matrices carry it.
struct Space {
    /// With Z up, the host's y is the field's z, and so the rows of a raster run along it.
    UpAxis up = UpAxis::kY;
    double metresPerUnit = 1;
    Point3 origin;  ///< Where the host's origin is in the field. Change it when the host moves its origin.

    /// It is its own inverse.
    [[nodiscard]] constexpr Point3 direction(Point3 d) const { return up == UpAxis::kZ ? Point3{d.x, d.z, d.y} : d; }

    [[nodiscard]] constexpr Point3 toField(Point3 host) const {
        const Point3 p = direction(host);
        return {origin.x + p.x * metresPerUnit, origin.y + p.y * metresPerUnit, origin.z + p.z * metresPerUnit};
    }

    [[nodiscard]] constexpr Point3 toHost(Point3 field) const {
        return direction({(field.x - origin.x) / metresPerUnit, (field.y - origin.y) / metresPerUnit,
                          (field.z - origin.z) / metresPerUnit});
    }
};

}  // namespace sward
