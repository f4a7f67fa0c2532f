#pragma once

// Filling a place with life, out of ordinary sources, crowds and goals.

#include "core/scene/edit.h"

#include <array>

namespace throng {

/// A kind of place. The shares are of the people who are there at one time, and the rest wait alone.
struct Preset {
    std::string_view name;
    double passing;
    double strolling;
    double chatting;
    double seatsTaken; ///< The share of its seats, when it is half full.
    double hurried;    ///< The share of those who pass.
};

inline constexpr std::array presets{
    Preset{"street", 0.74, 0.1, 0.1, 0.4, 0.1}, Preset{"station", 0.55, 0.05, 0.16, 0.7, 0.25},
    Preset{"shop", 0.2, 0.5, 0.12, 0.3, 0.03}, Preset{"lobby", 0.4, 0.1, 0.28, 0.6, 0.08},
    Preset{"party", 0.04, 0.14, 0.72, 0.8, 0}};

struct Filling {
    Polygon region;
    ActorId level = 0;
    Preset preset = presets[0];
    double busyness = 0.5; ///< From 0, quiet, to 1, packed.
};

/// People for each square metre of free ground.
double densityOf(double busyness);

/// The ground of a level that a camera sees at any of its keys, as far as people matter to the picture.
std::optional<Polygon> groundSeenBy(const Camera& camera, ActorId level, const Scene& scene);

/// The edit that adds the actors, with ids from `firstId` on and names that may be taken. Unless a take has
/// been approved, it lengthens the pre-roll as far as they need, and those who were there wait for the shot.
/// It adds none if the region has no free ground.
Edit populating(const Scene& scene, const Filling& filling, ActorId firstId);

} // namespace throng
