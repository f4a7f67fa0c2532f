#pragma once

#include "core/scene/scene.h"

#include <functional>

namespace throng {

/// Adult, child, elderly and hurried. A scene's own profile of the same name takes their place.
std::span<const Profile> builtInProfiles();

constexpr ActorId memberId(ActorId crowd, std::size_t number) {
    return crowd << 32U | number;
}

/// The crowd that this person is a member of, or 0.
constexpr ActorId crowdOf(ActorId person) {
    return person >> 32U;
}

/// Whether a body of this radius, with its centre here, is clear of walls.
using RoomTest = std::function<bool(Vec2 centre, double radius)>;

/// The people of a crowd actor, apart from each other and where `hasRoom`. They depend on the seeds of the
/// crowd and the scene. Fewer than the crowd's count if the region cannot hold more.
std::vector<Actor> membersOf(const Actor& crowd, const Scene& scene, const RoomTest& hasRoom);

} // namespace throng
