#pragma once

// Sloping ground cut into pieces that plans and 3-D scenery can show.

#include "core/scene/scene.h"

namespace throng {

/// A convex piece of ground that slopes evenly. Its corners run counter-clockwise.
using Facet = std::vector<SpotHeight>;

/// They cover the box, which may reach beyond the area. None if that has no heights.
std::vector<Facet> facetsOf(const Area& area, const Box& bounds);

/// The part of an area whose height rounds to one number of steps.
struct Terrace {
    double height;
    std::vector<Polygon> ground;
};

/// From the lowest up. They are the area's own steps, or else a few bands between round heights.
std::vector<Terrace> terracesOf(const Area& area);

} // namespace throng
