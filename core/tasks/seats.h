#pragma once

// Seats and standing places: who gets which, and where they walk to for it.

#include "core/state/access.h"

namespace throng {

/// Someone is at their place within this distance. They cannot get nearer to one that is close to a wall.
inline constexpr double placeReach = 0.33;

/// A seat may be so far from the edge of its bench.
inline constexpr double deepestSeat = 0.8;

/// For finding those of a target that has places.
inline const BoxIndex& placesOf(TaskReader world, const Target& target) {
    return world.compiled()->services()[target.service].places;
}

/// Where a body stands to take a place: on it, or before the bench that it lies on.
Vec2 approachTo(const Place& place, const Goal& goal, const Floor& floor, double radius);

/// A place of someone's goal that is not `taken`: the nearest to a friend's, or else by lot. With
/// `othersCome`, one that could not be passed is left for the free ones behind it.
std::int32_t choosePlace(TaskReader world, BodyIndex body, const std::vector<bool>& taken,
                         std::optional<Vec2> beside, bool othersCome);

/// Makes that place someone's, and starts them toward it.
void sendToPlace(TaskWriter world, BodyIndex body, std::int32_t place);

/// Has two who are on their way to places of one goal trade them, where one would sit down in the other's
/// way.
void tradePlaces(TaskWriter world, std::span<const BodyIndex> called);

/// The heading of someone who has reached the place that they were called to; null if it has none.
Vec2 facingAtPlace(TaskReader world, BodyIndex body);

/// Whether someone is on the seat or the standing place that they were called to.
bool isAtPlace(TaskReader world, BodyIndex body);

/// Whether someone who was called to a place has settled elsewhere, as others bar the way to it.
bool hasGivenUpPlace(TaskReader world, BodyIndex body);

} // namespace throng
