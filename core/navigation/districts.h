#pragma once

#include "geometry/floor.h"

namespace throng {

/// The parts of a floor that walls and narrow gaps cut off from each other. A search for a goal in another
/// would go through all of the walker's own before it failed.
class Districts {
public:
    /// Gaps under `width` part them.
    Districts(const Floor& floor, double width);

    /// Whether any of the spots is in the district of the point.
    bool joins(const Floor& floor, Vec2 point, std::span<const Vec2> spots) const;

private:
    std::vector<Mesh::Edge> _ofTriangle; ///< A district is known by its first triangle.
};

} // namespace throng
