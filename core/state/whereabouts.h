#pragma once

// Where people are in a building, and whom they can see from there.

#include "core/state/access.h"

namespace throng {

/// The level that someone is on, or the nearest that their link or lift leads to. 0 in a scene with none.
ActorId levelIdOf(Situation world, BodyIndex body, double height);
inline ActorId levelIdOf(Situation world, BodyIndex body) {
    return levelIdOf(world, body, world.heightOf(body));
}

/// The chart that someone uses on a patch. Those who do not walk keep to their level.
ChartIndex chartFor(Situation world, BodyIndex body, PatchIndex patch);

/// Whether a body of that width could go straight from someone to a point of a patch.
bool isInView(Situation world, BodyIndex body, Vec2 point, PatchIndex patch, double width = 1e-3);
bool isInView(Situation world, BodyIndex body, BodyIndex other, double width = 1e-3);

/// As the crow flies, through floors too.
double distanceBetween(Situation world, BodyIndex one, BodyIndex other);

using Placing = Situation::With<Bodies, Tasks>;

/// Changes the patch that someone is on, and has them plan anew. Their height stays.
void enterPatch(Placing world, BodyIndex body, PatchIndex patch);

/// Puts someone at a point of a patch, or of one beside it, to stand there.
void setDown(Placing world, BodyIndex body, Vec2 place, PatchIndex patch);

} // namespace throng
