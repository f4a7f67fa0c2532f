#pragma once

// One person's way through their goal stack: walking, reaching, waiting, staying and leaving.

#include "core/simulation/world.h"

namespace throng {

/// Brings someone's goal, route and stance up to date, without letting any time pass.
void takeBearings(World& world, BodyIndex person);

/// Sets someone on the top of another stack, to go through once.
void beginStack(World& world, BodyIndex person, const std::vector<StackEntry>& stack);

/// Makes this the goal of someone's current entry.
void walkTo(World& world, BodyIndex person, const Target& target);

/// Takes someone on to their next entry as if they had reached the goal of this one.
void passGoal(World& world, BodyIndex person);

/// Works out anew the times that someone's current entry depends on, after an edit.
void retime(World& world, BodyIndex person);

/// Gives up someone's seat or turn, as instinct takes them.
void leaveItinerary(World& world, BodyIndex person);

/// Hands someone back to their goal stack, wherever instinct has taken them.
void resumeItinerary(World& world, BodyIndex person);

/// Makes someone stay at a place, their current goal counting as reached.
void settle(World& world, BodyIndex person, Vec2 place);

enum class Lot : std::uint8_t { Goal, Wait, Place, Reaction };

/// Random numbers for one choice of someone's current entry. Friends draw the same, and no edit reshuffles
/// them.
RandomStream lotsOf(const World& world, BodyIndex person, Lot lot);

} // namespace throng
