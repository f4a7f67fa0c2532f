#pragma once

// Motion with bounces: of balls, of those who run, and of everyone under the event-driven engine.

#include "core/collision/flyer.h"
#include "core/state/access.h"

namespace throng {

using Colliding = Situation::With<Propulsion, Collisions>;
using Moving = Colliding::With<Bodies>;

/// Constraints are for those who slide. Of bodies that bounce, only those that may lean in this step need
/// one. `closing` is the contact's closing speed.
bool needsConstraint(Situation::With<const Propulsion> world, const ContactSolver::Contact& contact,
                     double closing);

/// Starts the step's list of impacts with those that the constraints are about to absorb, and rouses the
/// sleepers who are about to be touched.
void noteMeetings(Colliding world);

/// Moves everyone through the step and lists their impacts. Balls are left with their new velocities; those
/// of the others are `intended`. Where a bounce could reach anyone, all are awake.
void fly(Moving world);

/// Where a body was `early` seconds before the end of the last step, if it bounced in that step.
std::optional<Motion> bentMotionOf(Situation::With<const Collisions> world, BodyIndex body, double early);

/// The straight pieces of a body's way through the last step, in order. Empty unless it bounced.
std::vector<Leg> legsOf(Situation::With<const Collisions> world, BodyIndex body);

} // namespace throng
