#pragma once

// Edits that add actors, arrange them, and tell people where to go.

#include "core/simulation/frame.h"
#include "ui/document/document.h"

namespace throng::ui {

/// A new actor with a fresh id and the next name in the series of `noun`, on the level in hand.
Actor newActor(const Document& document, const QString& noun, decltype(Actor::body) body);

/// Adds copies of actors, which may come from another scene, under fresh ids and free names.
/// References among them lead to the copies. `outsider` gives the id that any other leads to, or 0.
/// Their ids begin at `firstId`, if that is given.
Edit copiesOf(const Document& document, std::vector<Actor> actors,
              const std::function<ActorId(ActorId)>& outsider, ActorId firstId = 0);

Edit moved(std::vector<Actor> actors, Vec2 offset);

enum class Axis { X, Y };

/// Lines actors up. `share` is 0 for their low sides, 0.5 for their centres and 1 for their high sides.
Edit aligned(std::vector<Actor> actors, Axis axis, double share);

/// Spaces the centres of actors evenly between the outermost two.
Edit distributed(std::vector<Actor> actors, Axis axis);

enum class StackEnd { Top, Bottom };

/// Puts the goal on the stack of each of `actors` that has one.
Edit sentTo(std::vector<Actor> actors, ActorId goal, StackEnd end);

/// Makes a new group of the selected people, or takes them out of theirs.
Edit grouped(const Document& document, bool together);

/// Makes friends of those people among `actors` who do not know each other yet.
Edit introduced(std::vector<Actor> actors);

/// Replaces the crowds among `actors` with their members, as single people. Those who are in `start`, the
/// frame at time 0, stand where it has them: a run moves members out of other people's way.
Edit brokenUp(const Document& document, std::span<const Actor> actors, const Frame& start);

} // namespace throng::ui
