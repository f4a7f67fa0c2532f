#pragma once

// The stages that turn what people want into motion, in order.

#include "core/motion/bounces.h"

namespace throng {

using Surveying = TaskReader::With<Perception>;
using Deciding = Situation::With<const Perception, Tasks, Creatures, Propulsion>;
using ContactFinding = Situation::With<const Perception, const Propulsion, Collisions>;

/// Sorts those present into the grid.
void sortByPlace(Surveying world);

/// Packs what people can see of each other, in the order of the grid.
void survey(Surveying world);

/// Has people look round, give way and choose a course and a pace, and sets their motors to it.
void steer(Deciding world);

/// Finds the velocity that each walker means to take.
void propel(Access<const Environment, const Population, const Tasks, const Perception, Propulsion> world);

/// Finds the contacts that any velocity could lead to.
void findContacts(ContactFinding world);

/// Bends the velocities so that nobody walks into anything.
void collide(Colliding world);

/// Moves everyone through the step, with any bounces, and turns their headings.
void move(Moving::With<const Tasks> world);

} // namespace throng
