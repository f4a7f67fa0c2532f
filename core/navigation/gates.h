#pragma once

// Gates: the places where one can go from one patch of a building to another.

#include "core/levels/building.h"
#include "core/navigation/destination.h"
#include "core/navigation/route.h"

namespace throng {

/// Journeys are measured in the metres that one would walk on the level in the same time, at this speed.
inline constexpr double usualWalkingSpeed = 1.34;

/// One way through a seam, or through a part of a wide one, or through the door of a lift.
///
/// The cars of the lifts count as patches here, and are numbered after the real ones.
struct Gate {
    enum class Kind : std::uint8_t { Seam, Boarding, Alighting };

    Kind kind;
    Segment span; ///< The other patch is on its left.
    PatchIndex patch;
    PatchIndex beyond;
    std::size_t owner; ///< The index of its seam or its shaft.
    int stop = -1;     ///< Of that shaft.
    double flow = 0;   ///< The most persons a second that it passes.

    // For each metre of the patch that leads up to it.
    double slowness = 1; ///< The metres on the level that take as long.
    double effort = 0;   ///< Those that people would walk on top of that, to be spared it.

    GoalShape strip = {}; ///< The ground just beyond it. For both gates of a lift's door, it lies in the car.
};

/// Those against the run of a belt are left out.
std::vector<Gate> gatesOf(const Building& building);

/// Whether a spot in the plan of the gate's own patch lies through it.
bool isThrough(const Gate& gate, const Building& building, Vec2 spot);

/// What someone can use.
struct Mobility {
    bool steps = true;
    bool lifts = true;

    auto operator<=>(const Mobility&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

bool canEnter(const Gate& gate, const Building& building, Mobility mobility);

} // namespace throng
