#pragma once

// Where the members of a crowd stand at the start.

#include "core/scene/crowd_members.h"

namespace throng {

/// Centres in the region for bodies of these radii, apart from each other and where `hasRoom`; for
/// the first few only if no more fit. They are scattered, and more bodies leave the earlier ones where
/// they are, up to about three people to the square metre. Denser crowds are packed in rows.
std::vector<Vec2> placesFor(std::span<const double> radii, const Polygon& region, const RoomTest& hasRoom,
                            std::uint64_t seed);

} // namespace throng
