#pragma once

// Finding levels, and the edits that add, copy, reorder and remove them.
//
// An actor whose level is 0 is on the scene's first. So new levels go to the end of the scene, and none of
// these edits but the removal of the first, which takes its actors along, makes another one the first.

#include "ui/document/document.h"

namespace throng::ui {

enum class Toward : std::uint8_t { Up, Down };

double elevationOf(const Document& document, ActorId level);

/// Also of the only level of a scene that has none.
QString levelName(const Document& document, ActorId level);

/// The area of a level, or null.
const Actor* areaOn(const Document& document, ActorId level);

/// The next in the list of levels that is not hidden, or 0.
ActorId nextShownLevel(const Document& document, Toward way);

/// Takes a level in hand, and deselects what stays behind. People stay selected, as they may walk there.
void turnToLevel(Document& document, ActorId level);

/// The level in hand and another, with the actors to put if the scene is to have both.
struct Storeys {
    std::vector<Actor> additions;
    ActorId from = 0;
    ActorId to = 0;
};

/// A new level over the highest or under the lowest, with the outline of that one's area.
Storeys newStorey(const Document& document, Toward way);

/// The nearest level in that direction whose ground reaches the point, else the nearest, else a new one.
Storeys storeyToward(const Document& document, Toward way, Vec2 point);

/// Names the only level of a scene that has none.
Actor groundLevel(const Document& document);

/// Puts a copy of the level in hand on top of the building, with all that is on it and its links from
/// below that can be used there. Lifts that stop at the original stop at the copy too.
Storeys levelCopied(const Document& document);

/// The level in hand changes places, and so elevations, with the next in the list. Empty if that is as high.
Edit levelMoved(const Document& document, Toward way);

/// Removes the level in hand, all that is on it, its links, and the lifts that have only one stop left.
Edit levelRemoved(const Document& document);

/// For an actor that is on one level. A pinned path rises or sinks with it.
void putOnLevel(Actor& actor, ActorId level, double rise);

} // namespace throng::ui
