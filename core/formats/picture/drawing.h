#pragma once

// What pictures show of the plan and its people. The functions are in the order of drawing.

#include "core/formats/picture/sheet.h"
#include "core/render/level_plan.h"

#include <set>

namespace throng::picture {

/// The whole plan and `more`, with a margin.
Box groundToShow(const Scene& scene, Box more = {});

/// The area, the level below, the lines of underlays, links, lifts, sources, goals, their queues and their
/// places.
void drawFloor(Sheet& sheet, const LevelPlan& plan);

/// The obstacles of the scene's layout, and its doors.
void drawWallsAndDoors(Sheet& sheet, const LevelPlan& plan, std::span<const ActorId> shut);

/// Of goals and sources, where there is room.
void drawNames(Sheet& sheet, const LevelPlan& plan);

/// Those who chase, are chased, injured or dead have that state's colour instead of their own.
void drawPerson(Sheet& sheet, const Pose& pose, const CastMember& member, double opacity);

/// A scale bar, a key to those of the states that have a colour, and a caption at the right.
void drawFooter(Sheet& sheet, const std::set<Activity>& states, std::string_view caption);

/// The name of the level, to go before a caption. Empty if there is no other.
std::string headingOf(const LevelPlan& plan);

/// Such as "1:05.0".
std::string clockOf(double seconds);

} // namespace throng::picture
