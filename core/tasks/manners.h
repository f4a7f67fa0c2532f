#pragma once

// What sets one lively person apart from the next. All of it follows from the scene's seed and their id.

#include "core/state/access.h"

namespace throng {

/// Gives someone the liveliness of their profile. Call it whenever they are given a body or are edited.
void assignManner(TaskWriter world, BodyIndex body);

/// Draws how many seconds someone takes to notice that they can go.
float drawReactionTime(TaskWriter world, BodyIndex body);

/// Whether someone has come to rest, and only shifts and glances there. A run does not wait for that to end.
inline bool onlyFidgets(TaskReader world, BodyIndex body) {
    return world.steeringOf(body).lively && world.mannerOf(body).rests;
}

enum class Trait : std::uint8_t { Berth, PlaceInQueue, Pace, Course };

/// From 0 to 1, and always the same for one person.
double traitOf(const Manner& manner, Trait trait);

/// From 0 to 1. It moves smoothly to a new value whenever `beats` grows by 1.
double whimOf(const Manner& manner, Trait trait, double beats);

/// Where someone stands who is so far from the head of a queue: on its line, or if lively a little beside it.
Vec2 placeInQueue(TaskReader world, BodyIndex body, const QueueLine& line, double along);

} // namespace throng
