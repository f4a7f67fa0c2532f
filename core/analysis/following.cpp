#include "core/analysis/following.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

namespace throng {
namespace {

/// Those who leave are taken this many metres past their last stride, to cross a line on the exit's edge.
constexpr double followThrough = 0.05;

} // namespace

ScenePeople::ScenePeople(const Scene& scene) {
    for (const Actor& actor : scene.actors) {
        if (intentOf(actor) != nullptr)
            _actors.push_back(actor.id);
        if (const auto* omitted = omittedOf(actor))
            for (const std::uint32_t number : *omitted)
                _omitted.push_back(memberId(actor.id, number));
    }
    std::ranges::sort(_actors);
    std::ranges::sort(_omitted);
}

bool ScenePeople::has(const CastMember& member) const {
    return std::ranges::binary_search(_actors, ownerOf(member.id)) &&
           !std::ranges::binary_search(_omitted, member.id);
}

std::span<const Stride> StrideFinder::follow(const Frame& frame) {
    const auto advance = [&](Track& track, const Pose& pose) {
        if (!track.isNew)
            _strides.push_back({pose.member,
                                waits(pose),
                                false,
                                {track.position, pose.position},
                                distance(track.position, pose.position),
                                pose.z,
                                pose.level});
        track = {pose.member, false,     pose.activity == Activity::Dead, pose.position, pose.velocity,
                 pose.z,      pose.level};
    };
    const auto end = [&](const Track& track) {
        const Vec2 ahead = track.velocity * (frame.time - _time) + unit(track.velocity) * followThrough;
        if (!track.isDead && _people.has((*_cast)[track.member]))
            _strides.push_back({track.member,
                                false,
                                true,
                                {track.position, track.position + ahead},
                                0,
                                track.z,
                                track.level});
    };
    _strides.clear();
    _strides.reserve(_tracks.entries().size());
    _tracks.update(
        frame, [](const Pose& /*pose*/) { return Track{}; }, end, advance);
    _time = frame.time;
    _cast = frame.cast;
    return _strides;
}

} // namespace throng
