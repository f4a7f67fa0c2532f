#pragma once

// What actors of different kinds have in common.

#include "core/scene/scene.h"

#include <functional>

namespace throng {

using ActorTest = std::function<bool(const Actor&)>;

/// That of an agent, a crowd or a source, else null.
const Intent* intentOf(const Actor& actor);
Intent* intentOf(Actor& actor);

/// The goal stack of those, or of a cue, else null.
const std::vector<StackEntry>* stackOf(const Actor& actor);
std::vector<StackEntry>* stackOf(Actor& actor);

/// That of a crowd or a source, else null.
const std::vector<ProfileShare>* mixOf(const Actor& actor);
std::vector<ProfileShare>* mixOf(Actor& actor);

/// Those that play the members of a crowd or a source, else null.
const std::vector<CharacterShare>* charactersOf(const Actor& actor);
std::vector<CharacterShare>* charactersOf(Actor& actor);

/// The deleted members of a crowd or a source, else null.
const std::vector<std::uint32_t>* omittedOf(const Actor& actor);
std::vector<std::uint32_t>* omittedOf(Actor& actor);

/// The actor's shape or region if that is a polygon, else null.
const Polygon* polygonOf(const Actor& actor);
Polygon* polygonOf(Actor& actor);

/// Visits each id by which the actor names another, but for `Agent::standsFor`.
void forEachReference(const Actor& actor, const std::function<void(ActorId)>& visit);

/// Replaces each of those ids. Where the new one is 0, the reference is dropped.
void mapReferences(Actor& actor, const std::function<ActorId(ActorId)>& map);

/// Whether a goal stack may name this actor.
bool canBeGoal(const Actor& actor);

/// Whether it is of a kind that `Actor::level` applies to.
bool isOnOneLevel(const Actor& actor);

/// 0 if the scene has none.
ActorId firstLevelOf(const Scene& scene);

/// Whether it lies on that level, or is a link or a lift that leads there. 0 stands for `firstLevel`.
bool isOn(const Actor& actor, ActorId level, ActorId firstLevel);

/// The first that says so, or null.
const Actor* mainCameraOf(const Scene& scene);

/// Whether it is one of the people of an approved take.
bool isApproved(const Actor& actor);

/// False for an obstacle of another layout.
bool isInLayout(const Actor& actor, const Settings& settings);

/// A single agent with the usual body and pace of that profile.
Agent agentOfKind(const Profile& profile, Vec2 position);

} // namespace throng
