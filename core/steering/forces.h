#pragma once

// The laws of pace and of the forces that do not come from the crowd at large.

#include "core/steering/appraisal.h"

namespace throng {

/// The share of their free speed at which people walk, given the density ahead of them.
double paceAt(double densityAhead);

/// The share at which they walk behind a crowd. They keep up with one that is faster than its density allows.
double paceBehind(const CrowdAhead& crowd, double freeSpeed);

/// The push of nearby walls at Fr = 1. It acts across the course only, so it never holds anyone back.
Vec2 wallRepulsion(const WallIndex& walls, Vec2 position, double radius, Vec2 course);

/// The pull toward a friend, or with a negative `attraction` the push from a foe, at Fr = 1.
Vec2 acquaintanceForce(Vec2 offset, double attraction);

/// Known people act on each other within this many metres.
inline constexpr double acquaintanceRange = 8;

} // namespace throng
