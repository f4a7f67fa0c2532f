#pragma once

// The triangles of a set that people cannot pass through, in the scene's axes.

#include "core/sets/set_model.h"
#include "geometry/box_index.h"

namespace throng {

struct SetFacet {
    std::array<Vec2, 3> corners;
    std::array<float, 3> heights;
    int object;

    /// In plan. Negative if it faces down.
    double area() const { return sideOf(corners[0], corners[1], corners[2]) / 2; }

    /// Points uphill, and is as long as the facet is steep, times `area`.
    Vec2 rise() const {
        return leftOf((corners[1] - corners[0]) * (heights[2] - heights[0]) -
                      (corners[2] - corners[0]) * (heights[1] - heights[0])) /
               2;
    }

    /// These two are not for an upright one.
    Vec2 slope() const { return rise() / area(); }
    double heightAt(Vec2 point) const { return heights[0] + dot(slope(), point - corners[0]); }

    bool isGentlerThan(double slope) const { return length(rise()) < slope * std::abs(area()); }
};

/// By object. Unset for those that are not marked.
std::vector<std::optional<ObjectRole>> rolesOf(const SetModel& model, const Set& set);

/// Without the ignored ones.
std::vector<SetFacet> facetsOf(const SetModel& model, const Set& set);

/// Finds the floors and the ceilings over a point of the plan.
class SetSurfaces {
public:
    explicit SetSurfaces(std::vector<SetFacet> facets);

    /// The nearest to the height on either side, or null.
    const SetFacet* below(Vec2 point, double z) const { return nearest(point, z, -1); }
    const SetFacet* above(Vec2 point, double z) const { return nearest(point, z, 1); }

private:
    const SetFacet* nearest(Vec2 point, double z, double direction) const;

    std::vector<SetFacet> _facets;
    BoxIndex _index;
};

/// A facet that is steeper than this is a wall.
inline constexpr double steepestSurface = 3;

} // namespace throng
