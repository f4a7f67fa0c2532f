#pragma once

// Putting what has been imported into a scene, in place of the plan that was there.

#include "core/scene/edit.h"

namespace throng {

/// Of the level that a scene with none gets for what it has.
inline constexpr const char* groundName = "Ground";

/// The scene's level of this name, or else a new one with this id. Unless an elevation is given, a new one
/// lies a storey above all others.
Actor levelNamed(const Scene& scene, const std::string& name, std::optional<double> elevation, ActorId id);

/// The actors of a converted plan that has no levels, with this one to stand on.
std::vector<Actor> onLevel(std::vector<Actor> actors, Actor level);

/// The edit that adds `actors` with ids from `firstId` on, and takes out what an earlier import put on the
/// same levels. A level has one area, so a new one replaces even one that was drawn by hand.
///
/// A level among the actors stands for the scene's of the same name, or is added. One that is marked as
/// imported, as a map's are, also stands for one of the same elevation, and leaves it as it is.
Edit replacingPlan(const Scene& scene, std::vector<Actor> actors, ActorId firstId);

/// Those that such an edit takes out.
std::vector<const Actor*> replacedBy(const Scene& scene, std::span<const Actor> actors);

/// Whether an area that was drawn by hand is among them.
bool replacesOwnArea(const Scene& scene, std::span<const Actor> actors);

} // namespace throng
