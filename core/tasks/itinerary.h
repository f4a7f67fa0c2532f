#pragma once

// One person's way through their goal stack: walking, reaching, waiting, staying and leaving.

#include "core/state/access.h"

namespace throng {

/// The stage that works through goal stacks and routes, and leaves each decider's stance. Returns whether
/// any have left by an exit.
bool navigate(TaskWriter world);

/// Brings someone's goal, route and stance up to date, without letting any time pass.
void updateRoute(TaskWriter world, BodyIndex body);

/// Makes this the goal of someone's current entry.
void walkTo(TaskWriter world, BodyIndex body, const Target& target);

/// Takes someone on to their next entry as if they had reached the goal of this one.
void passGoal(TaskWriter world, BodyIndex body);

/// Works out anew the times that someone's current entry depends on, after an edit.
void retime(TaskWriter world, BodyIndex body);

/// Makes someone stay at a place, their current goal counting as reached.
void settle(TaskWriter world, BodyIndex body, Vec2 place);

enum class Lot : std::uint8_t { Goal, Wait, Place, Reaction };

/// Random numbers for one choice of someone's current entry. Friends draw the same, and no edit reshuffles
/// them.
RandomStream lotsOf(TaskReader world, BodyIndex body, Lot lot);

} // namespace throng
