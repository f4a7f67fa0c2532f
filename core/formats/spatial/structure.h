#pragma once

// The props that a building consists of.

#include "core/formats/spatial/prop.h"
#include "core/formats/spatial/terrain.h"

namespace throng::spatial {

/// The floor of a level within `outline`, and the railings round its wells.
std::vector<Prop> propsOfSlab(const std::string& name, std::optional<Colour> colour, const Polygon& outline,
                              const Terrain& terrain, const Building& building);

/// Its treads or its slope, and its railings.
std::vector<Prop> propsOfLink(const Linkway& link, std::optional<Colour> colour);

/// Its frame, its car, and the doors of the car and of each landing.
std::vector<Prop> propsOfLift(const Shaft& shaft, std::optional<Colour> colour);

} // namespace throng::spatial
