#pragma once

// Fitting one path among others whose future is known, with as little change as will do.
//
// The walker keeps to the path as to a rail, but may fall behind on it and step to either side. Every half
// second they can change their pace and their drift a little, and a best-first search finds the calmest
// series of changes that touches nobody.

#include "core/navigation/route_map.h"
#include "core/weaving/traffic.h"

namespace throng {

/// The first step at which someone overlaps another, a wall or an eyeline.
std::optional<std::int64_t> firstClashOf(const Track& track, const Traffic& traffic, const RouteMap& map);

/// A path that clashes with nothing, and that has the same keys up to a few seconds before the first clash.
/// None if the search finds none.
std::optional<Path> woven(const Track& track, const Traffic& traffic, const RouteMap& map);

} // namespace throng
