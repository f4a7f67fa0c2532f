#pragma once

// The people that crowds and sources stand for.

#include "core/scene/scene.h"

#include <functional>

namespace throng {

constexpr ActorId memberId(ActorId crowd, std::size_t number) {
    return crowd << 32U | number;
}

/// The crowd or the source that this person is a member of, or 0.
constexpr ActorId crowdOf(ActorId person) {
    return person >> 32U;
}

/// Of a member among those of their crowd or source, from 0.
constexpr std::uint32_t numberOf(ActorId member) {
    return static_cast<std::uint32_t>(member);
}

/// Whether this member has been deleted from their crowd or source, which is `owner`.
bool isOmitted(ActorId member, const Actor& owner);

/// Deletes the members with these numbers from a crowd or a source.
void omit(Actor& owner, std::span<const std::uint32_t> numbers);

/// The saved actor that stands for someone: the crowd or the source of a member, else the actor itself.
constexpr ActorId ownerOf(ActorId id) {
    return crowdOf(id) != 0 ? crowdOf(id) : id;
}

/// Those that members can be drawn from.
std::vector<const Profile*> profilesIn(std::span<const ProfileShare> mix, const Scene& scene);

/// No member's radius or speed is drawn above this.
double largestOf(double mean, double spread);

/// Whether a body of this radius, with its centre here, is clear of walls.
using RoomTest = std::function<bool(Vec2 centre, double radius)>;

/// The people of a crowd actor, apart from each other and where `hasRoom`. They depend on the seeds of the
/// crowd and the scene. Fewer than the crowd's count if the region cannot hold more. The omitted are among
/// them, so that leaving one out moves nobody else.
std::vector<Actor> membersOf(const Actor& crowd, const Scene& scene, const RoomTest& hasRoom);

/// One of the people of a crowd or a source, with their body and pace alone.
Actor memberOf(const Actor& owner, const Scene& scene, std::size_t number);

/// One of the people of a source, as yet with no position. Their start time is when they are due.
/// None if nobody ever comes.
std::optional<Actor> entrantOf(const Actor& source, const Scene& scene, std::size_t number);

} // namespace throng
