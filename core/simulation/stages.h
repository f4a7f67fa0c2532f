#pragma once

// The stages of a step, in order. Within a stage, people write only their own state and read only what
// earlier stages left of the others', so the number of threads makes no difference.

#include "core/simulation/world.h"

namespace throng {

/// Takes on a new script: at the start, and after each live edit.
void adopt(World& world, std::shared_ptr<const Script> script);

/// Rebuilds the floor with the doors that are shut and the bodies that have fallen, and replans everyone.
void relayFloor(World& world);

/// Lists anew who is present, steered and due, after a phase or a drive has changed.
void listPeople(World& world);

/// Sounds cues, works doors, serves queues, keeps groups together and shows where the pinned are going.
void direct(World& world);

/// Lists those who think in this step. The stages down to `steer` concern them alone.
void listDeciders(World& world);

/// Works through goal stacks and routes, and leaves each person's stance. Those at their exit leave.
void navigate(World& world);

/// Sorts those present into the grid, and packs what they can see of each other.
void survey(World& world);

/// Has people look round, give way and choose a course and a pace, and sets their motors to it.
void steer(World& world);

/// Finds the velocity that each walker means to take.
void propel(World& world);

/// Finds the contacts that any velocity could lead to.
void fence(World& world);

void collide(World& world);
void move(World& world);

/// Lets in those whose time has come, if there is room.
void admit(World& world);

} // namespace throng
